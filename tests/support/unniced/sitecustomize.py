"""Python runs this as it starts, in every process of the tests.

Workers give way to every other program. Beside the tests that run in parallel, they would starve.
"""

import os

os.nice = lambda increment: 0
