"""The shape of everything that is stored as JSON. docs/storage.md says how to change one."""
