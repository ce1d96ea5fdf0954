"""Exercises on working out chances, by name."""

from webapp.exercises.model import Named

EXERCISES: dict[str, Named] = {}
