"""Worker processes that do the slow sums, so that the server never has to."""
