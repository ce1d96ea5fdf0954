"""A player's finished rounds."""
