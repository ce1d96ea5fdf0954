"""Erasing, clearing away what was never used, and backups."""
