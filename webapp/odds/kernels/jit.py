"""Compiles kernels with numba, and keeps the machine code between runs where it can."""

import contextlib
import hashlib
import os
import pickle
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, ParamSpec, TypeVar, cast

import llvmlite.binding
import numba
from platformdirs import user_cache_path

P = ParamSpec("P")
R = TypeVar("R")

# Kernels guard their own divisions, and a check on each would keep loops from being vectorised.
_OPTIONS = {"error_model": "numpy", "fastmath": {"contract"}, "no_cfunc_wrapper": True}
_numba: Any = numba
# Unrolling loops of unknown length takes an eighth of the time to compile, and makes no kernel faster.
llvmlite.binding.set_option("soft17", "-unroll-runtime=false")


def sources_key(*folders: Path) -> str:
    """numba notices an edit only to a function's own file, so the cache is keyed by all of them."""
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(source for folder in folders for source in folder.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """None if it cannot be written to. numba would then fall back on a folder that has no key."""
    key = sources_key(*Path(__file__).parents[2].glob("*/kernels"))
    folder = user_cache_path("soft17", appauthor=False) / "kernels" / key
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Asked first because on Windows a temporary file in a forbidden folder is retried at length.
        if not os.access(folder, os.W_OK):
            return None
        TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """For a function that only kernels call. It is inlined, and cached as a part of them."""
    compiled = _numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    # numba would compile it again for each constant that it is given, even the 0 that a counter starts at.
    compile_for = compiled.compile
    compiled.compile = lambda given: compile_for(tuple(map(_numba.types.unliteral, given)))
    return cast("Callable[P, R]", compiled)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """For a function that Python calls. numba replaces cache files whole, so processes can share them."""
    folder = cache_folder()
    compiled = _compile(function, folder)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal compiled
        try:
            return compiled(*args, **kwargs)
        except (OSError, EOFError, pickle.UnpicklingError):
            # A full disk or a damaged cache file costs a compilation, not the answer.
            _forget(function.__name__, folder)
            compiled = _compile(function, None)
            return compiled(*args, **kwargs)

    return call


def _compile(function: Callable[P, R], folder: Path | None) -> Callable[P, R]:
    # numba reads this setting as it wraps the function. Other users of numba get theirs back.
    previous, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast("Callable[P, R]", _numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function))
    finally:
        _numba.config.CACHE_DIR = previous


def _forget(name: str, folder: Path | None) -> None:
    with contextlib.suppress(OSError):
        for file in folder.glob(f"*/*.{name}-*") if folder else ():
            file.unlink()
