"""How each kind of assignment is worked, and what it records."""
