"""The kinds of exercise, one to a file. Each turns the moves so far into a screen."""
