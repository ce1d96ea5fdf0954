"""The game. Pure and immutable: no clock, randomness or I/O, and the standard library only."""
