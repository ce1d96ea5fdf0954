"""The pages on which a teacher keeps, edits, rehearses and prints lessons."""
