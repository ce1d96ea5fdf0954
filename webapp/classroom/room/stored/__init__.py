"""A room as it is stored: its log, and what older logs need."""
