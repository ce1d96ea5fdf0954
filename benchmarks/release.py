"""The code of the release that speed is measured against, taken from git."""

import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "39536ac"
CHECKOUT = Path(__file__).parents[1]


@contextmanager
def release_folder() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT, check=True)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        yield Path(folder)


def output_of(folder: Path, program: str, *arguments: str) -> str:
    """Runs Python source in a new process, which imports `webapp` from this folder."""
    environment = os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
