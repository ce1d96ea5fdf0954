"""A lesson with a class of robots: the preview of a step, and a whole rehearsal. Neither is stored."""
