"""Setup gets the tests' models through a script of its own, outside pytest."""

import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "installers" / "prefetch.py"


def test_it_finds_the_models_that_the_tests_keep(small_model, tmp_path):
    command = [sys.executable, "-I", SCRIPT, "finish", "tests", "smollm2-135m"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Downloading" not in done.stdout
