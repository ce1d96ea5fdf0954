"""Exercises on expected value, and why the house wins, by name."""

from webapp.exercises.model import Named

EXERCISES: dict[str, Named] = {}
