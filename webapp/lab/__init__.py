"""The lab's experiments: what to simulate, and what the figures show. Pure: it is handed the results."""
