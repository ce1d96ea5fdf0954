"""A pytest plugin that says which tests `--quick` takes, and how many processes share a run."""

import os
from pathlib import Path

import pytest

NEED_OTHER_PROGRAMS = {"browser", "webkit", "deploy", "install"}
TESTS = Path(__file__).resolve().parents[1]
_is_quick_run = False


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="Leave out the slow tests, and those of other programs."
    )


def pytest_configure(config):
    global _is_quick_run
    _is_quick_run = config.option.quick


def skip_if_quick():
    """Called before a test starts a program of its own, which costs a second or more."""
    if _is_quick_run:
        pytest.skip("--quick starts no program but the shared server")


def pytest_ignore_collect(collection_path, config):
    if (
        config.option.quick
        and collection_path.parent == TESTS
        and collection_path.name in NEED_OTHER_PROGRAMS
    ):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def is_quick(item):
    return not (
        item.get_closest_marker("slow") or item.path.relative_to(TESTS).parts[0] in NEED_OTHER_PROGRAMS
    )


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Tests chosen by path run in pytest's own process, where `-s` and `--pdb` work."""
    if config.args_source == pytest.Config.ArgsSource.ARGS:
        return 0
    # In a whole run, the spare processes fill the time in which the others wait for a timer.
    return os.cpu_count() + (0 if config.option.quick else 2)
