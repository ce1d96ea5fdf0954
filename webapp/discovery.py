"""Finds kinds of question, drills and activities, so that a new one is a file and nothing else."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any


def classes_in(package: str, base: type) -> list[Any]:
    """The public subclasses of `base` that the package's own modules define."""
    modules = (
        import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__)
    )
    return [
        each
        for module in modules
        for name, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, base) and each is not base
        if each.__module__ == module.__name__ and not name.startswith("_")
    ]
