"""A teacher's pages for a class."""
