"""Exact odds. Only `exact` and the modules behind it load numba, so the server may import the rest."""
