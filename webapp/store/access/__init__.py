"""Who may open a room or a lesson, and the links that let another browser in."""
