"""A student's pages for the work that their class has been set."""
