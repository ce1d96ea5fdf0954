"""Fails, with one line that says what to do, if Soft 17 cannot be installed on the Python that runs this."""

import platform
import sys

OLDEST = (3, 11)
# numba's wheels for Intel Macs end there.
NEWEST_ON_AN_INTEL_MAC = (3, 13)

version = sys.version_info[:2]
if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    if not OLDEST <= version <= NEWEST_ON_AN_INTEL_MAC:
        sys.exit(
            "On an Intel Mac, Soft 17 needs Python 3.11 to 3.13. Install 3.13 from python.org and try again."
        )
elif version < OLDEST:
    sys.exit("Soft 17 needs Python 3.11 or newer. Install it from python.org and try again.")
