"""Finds PostgreSQL and nginx: the system's, or those that `.ci/run` unpacked. Run, it checks both."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

UNPACKED = Path(sys.prefix, "servers")
_FOLDERS = ("usr/sbin", "usr/lib/postgresql/*/bin")


def find(name, unpacked=UNPACKED):
    found = [
        path
        for root in (unpacked, Path("/"))
        for folder in _FOLDERS
        for path in root.glob(f"{folder}/{name}")
    ]
    return found[0] if found else (on_path := shutil.which(name)) and Path(on_path)


def environment(unpacked=UNPACKED):
    libraries = [*unpacked.glob("usr/lib/*-linux-*"), *unpacked.glob("lib/*-linux-*")]
    ours = {"LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))} if libraries else {}
    return {**os.environ, **ours, "LC_ALL": "C"}


if __name__ == "__main__":
    for name in "postgres", "initdb", "nginx":
        subprocess.run([find(name) or sys.exit(f"{name} is missing"), "-V"], env=environment(), check=True)
