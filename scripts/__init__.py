"""Tools for those who work on Soft 17."""
