"""Exact odds. Only `exact` and the modules behind it load numba; `model` is safe for the server."""
