"""One room: its log, what that adds up to, and what each person in it is sent."""
