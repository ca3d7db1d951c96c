"""A wheel, and `pip install` from a git URL, each in a new environment outside the checkout.

Usage: python -m tests.packages.pip_installs

The git URL gives the last commit. pip compiles llama.cpp once, unless it has that in its cache, or
PIP_FIND_LINKS names a folder with its wheel.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.packages import smoke
from tests.packages.installed import AWKWARD, ROOT, Installed, expect


def installed_from(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "environment"], check=True)
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", source], check=True, cwd=folder)
    asking = [programs / "python", "-c", "from inglenook.licences import notices; print(ascii(notices()))"]
    notices = subprocess.check_output(asking, cwd=folder, text=True)
    expect("Copyright (c) 2026 The Inglenook developers" in notices, "the licences came with it")
    return Installed(programs / "inglenook", folder / "home")


def main():
    os.environ.pop("PYTHONPATH", None)  # It could lead to the checkout.
    with tempfile.TemporaryDirectory() as wheels:
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", wheels, ROOT], check=True)
        for source in (next(Path(wheels).glob("*.whl")), f"git+{ROOT.as_uri()}"):
            print(source)
            with tempfile.TemporaryDirectory(prefix=AWKWARD) as name:
                app = installed_from(source, Path(name))
                tour = app.out("demo", INGLENOOK_MODEL="smollm2-135m")
                expect("The name is gone from everything" in tour, "`demo` runs to its end", tour)
                smoke.check(app, Path(name), offline=False)


if __name__ == "__main__":
    main()
