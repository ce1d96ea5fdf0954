"""The pages, and the routes that only their own scripts call."""
