"""The websockets of tables, rooms and the lab."""
