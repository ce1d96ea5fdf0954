"""Running tables: lock, commit, then publish."""
