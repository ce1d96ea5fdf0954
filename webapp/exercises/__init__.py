"""Exercises, as pure data and functions. They are handed the odds, and keep no state."""
