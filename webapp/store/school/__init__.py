"""Stores classes: their students, their assignments, and every attempt made for them."""
