"""A class across a term: its students, their assignments and the gradebook."""
