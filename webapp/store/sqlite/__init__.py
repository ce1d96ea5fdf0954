"""SQLite, the default: one file, with its backups, its scrubbing and its salvage."""
