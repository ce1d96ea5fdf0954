"""The simulator. Only `play` and `kernels` load numba and NumPy."""
