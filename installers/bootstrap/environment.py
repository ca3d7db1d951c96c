"""The clone's .venv: making it, and remembering which steps of setup it has been through."""

import contextlib
import importlib.util
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bootstrap import system
from bootstrap.console import SetupError, say

ROOT = Path(__file__).resolve().parents[2]
# The last for which every pinned package comes ready-built.
NEWEST_PYTHON = (3, 14)


@dataclass(frozen=True)
class Prefetch:
    """Models to get during the first setup, for the `app` or the `tests`."""

    owner: str
    models: tuple[str, ...] = ()
    notice: str = ""


class Environment:
    def __init__(self, root: Path = ROOT) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.scratch = self.folder / "setup"
        self.python = self.program("python")

    def program(self, name: str) -> Path:
        return self.folder / "Scripts" / f"{name}.exe" if sys.platform == "win32" else self.folder / "bin" / name

    def pip(self, *arguments: str | Path) -> list[str | Path]:
        script = Path(__file__).with_name("shallow_pip.py")
        return [self.python, "-P", script, "--disable-pip-version-check", "--no-input", *arguments]

    @contextlib.contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep a second setup from working on the same .venv. The lock ends with the process, however it ends."""
        with (self.root / "pyproject.toml").open("rb") as file:
            if sys.platform != "win32":
                import fcntl

                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    say("Waiting for the setup that is running in another terminal…")
                    fcntl.flock(file, fcntl.LOCK_EX)
                except OSError:
                    pass  # Some network disks have no locks.
            yield

    def create_if_missing(self) -> None:
        runs = self._find_site() is not None
        if runs and self.has_package("pip"):
            return
        if sys.version_info[:2] > NEWEST_PYTHON:
            newest = ".".join(map(str, NEWEST_PYTHON))
            raise SetupError(
                f"Some of Inglenook's packages are not made for a Python newer than {newest} yet. Install Python "
                f"{newest} beside this one, and run this command with it once: “python{newest}”, or “py -{newest}” "
                "on Windows."
            )
        if importlib.util.find_spec("ensurepip") is None and not system.provide_venv():
            raise SetupError("This Python cannot make virtual environments until its “venv” package is installed.")
        say(f"Creating {self.folder}")
        command = [sys.executable, "-m", "venv", *([] if runs else ["--clear"]), str(self.folder)]
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            raise SetupError(f"{self.folder} could not be created. Fix what is named above, then run this again.")

    def has_package(self, name: str, version: str = "*") -> bool:
        return any(self._site.glob(f"{name.replace('-', '_')}-{version}.dist-info/RECORD"))

    def is_done(self, step: str, inputs: str = "") -> bool:
        stamp = self._stamp(step)
        return stamp.exists() and stamp.read_text(encoding="utf-8", errors="replace") == inputs

    def mark_done(self, step: str, inputs: str = "") -> None:
        self._stamp(step).parent.mkdir(exist_ok=True)
        self._stamp(step).write_text(inputs, encoding="utf-8")

    def _stamp(self, step: str) -> Path:
        # Beside the packages, so that the stamps are left behind with them when the system's Python is upgraded.
        return self._site / ".inglenook-setup" / step

    @cached_property
    def _site(self) -> Path:
        site = self._find_site()
        if site is None:
            raise SetupError(f"The Python in {self.folder} does not start. Delete that folder and run this again.")
        return site

    def _find_site(self) -> Path | None:
        question = [str(self.python), "-I", "-Xutf8", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]
        try:
            return Path(subprocess.check_output(question, stdin=subprocess.DEVNULL, encoding="utf-8").strip())
        except (OSError, subprocess.CalledProcessError):
            return None
