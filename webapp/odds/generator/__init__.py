"""Works out index plays for any rules and system. docs/indices.md has the method."""
