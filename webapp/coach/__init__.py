"""Grades a player's decisions, and explains them."""
