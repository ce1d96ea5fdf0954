"""Soft 17. The Python modules are internal; docs/api.md describes what programs may rely on."""
