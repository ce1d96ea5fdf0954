"""What the editor shows of a lesson, and the changes that it sends."""
