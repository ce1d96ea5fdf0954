"""The exercises that a lesson can name."""
