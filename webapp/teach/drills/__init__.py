"""Sets and marks the drills. Randomness and odds are handed in, and no question holds its answer."""
