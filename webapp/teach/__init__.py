"""Grading and explaining. Pure: it is handed the odds as data."""
