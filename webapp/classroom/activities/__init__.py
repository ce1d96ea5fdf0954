"""What a class can do in a room, one activity to a file."""
