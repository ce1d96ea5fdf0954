"""Exercises on expected value, and why the house wins."""
