"""Train the reader's adapters on the processor, setting up first if need be. Stop it at any time: it goes on later.

python3 installers/train.py
python3 installers/train.py subjects [--trial]    # the adapter that tells a message's subject, in a few minutes
"""

import os
import subprocess
import sys
import venv

from bootstrap.console import SetupError, launch, say
from bootstrap.environment import ROOT, Environment

FOLDER = ROOT / "build" / "reader"
PINS = ROOT / "installers" / "reader" / "requirements.txt"


def prepare() -> list[str]:
    """PyTorch gets an environment of its own, so that it never enters the app's."""
    environment, pins = Environment(FOLDER), PINS.read_text(encoding="utf-8")
    if not environment.python.exists():
        venv.create(environment.folder, with_pip=True)
    if not environment.is_done("packages", pins):
        say("Installing PyTorch and Transformers, once.")
        if subprocess.call(environment.pip("install", "--requirement", PINS), stdout=sys.stderr):
            raise SetupError(
                "The packages for training could not be installed. Fix what is named above, and try again."
            )
        environment.mark_done("packages", pins)
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "app"), str(ROOT / "installers")])
    # Huge pages, and freed memory kept for reuse. Only Linux reads this.
    limits = ("hugetlb=1", "mmap_threshold=2000000000", "trim_threshold=4000000000")
    os.environ["GLIBC_TUNABLES"] = ":".join(f"glibc.malloc.{limit}" for limit in limits)
    is_reader = sys.argv[1:2] != ["subjects"]
    return [str(environment.python), "-m", *(["reader", str(FOLDER)] if is_reader else sys.argv[1:])]


if __name__ == "__main__":
    launch(prepare)
