"""How storing can fail."""


class StorageError(Exception):
    """The database cannot be used. The message is one line, fit to show."""


class ConflictError(StorageError):
    """Another writer got there first."""
