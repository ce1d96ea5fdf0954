"""The questions of each topic's checks, one topic to a file."""
