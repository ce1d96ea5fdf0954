"""How storing can fail."""


class StorageError(Exception):
    """The database cannot be used. The message is one line, fit to show."""


class ConflictError(StorageError):
    """Another writer got there first."""


class ErasedError(ConflictError):
    """A student's try was erased while something was being saved in it."""


class DamagedError(StorageError):
    """An SQLite file is not whole."""


class OccupiedError(StorageError):
    """A server holds the SQLite file."""
