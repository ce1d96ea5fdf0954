"""Lessons: their files, the library of a teacher, and studying one alone."""
