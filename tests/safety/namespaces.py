import shutil
import subprocess

import pytest


def own_namespace(kind):
    """The start of a command that runs in a namespace of its own. Skips the test where that is not permitted."""
    start = ["unshare", "--map-root-user", kind]
    if not shutil.which("unshare") or subprocess.run([*start, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux user namespaces")
    return start
