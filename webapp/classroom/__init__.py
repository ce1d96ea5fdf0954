"""Rooms: a teacher, a projector and the students’ phones around one shoe."""
