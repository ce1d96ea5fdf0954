"""Stores the lessons that teachers write."""
