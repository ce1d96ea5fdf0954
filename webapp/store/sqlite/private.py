"""Files that only their owner can read, from the moment that they exist."""

import logging
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)


def create(file: Path, owned_like: Path | None = None) -> None:
    """Empty, unless it exists. What root makes for a service must belong to it, hence `owned_like`."""
    try:
        # Never opens an existing file: closing one would drop the locks that SQLite holds on it.
        made = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    try:
        if owned_like and sys.platform != "win32" and os.geteuid() == 0:
            model = owned_like.stat()
            os.fchown(made, model.st_uid, model.st_gid)
    finally:
        os.close(made)


def tighten(path: Path) -> None:
    try:
        with suppress(FileNotFoundError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)
    except OSError as error:
        logger.error("Others can read %s, and that could not be changed: %s", path, error.strerror)
