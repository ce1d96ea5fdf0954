"""Exercises on working out chances."""
