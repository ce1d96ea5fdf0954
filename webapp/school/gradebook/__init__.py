"""What the teacher reads: results by student, misconceptions over time, and a spreadsheet."""
