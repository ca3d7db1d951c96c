"""From a fresh clone to a working .venv, with the standard library alone."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - an older Python is exactly who reads this.
    sys.exit("Inglenook needs Python 3.11 to 3.14. Install one from python.org, then run this command with it.")
