"""The lessons that come with Soft 17."""
