"""What the steps of a build share: its folders, the app's name and version, and running a tool."""

import hashlib
import os
import runpy
import shutil
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from bootstrap.console import SetupError
from bootstrap.environment import ROOT
from bootstrap.jobs import Jobs

BUILD, DIST, INSTALLERS = ROOT / "build", ROOT / "dist", ROOT / "installers"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = runpy.run_path(str(ROOT / "app" / "inglenook" / "__init__.py"))["__version__"]
PUBLISHER = "Inglenook"
# For macOS and AppStream, which want three parts. The first is no top-level domain, since the project owns no domain.
IDENTIFIER = "inglenook.assistant.Inglenook"
# Each file of an edition is under this many bytes. 2 GiB is the limit of both GitHub's releases and NSIS.
EDITIONS = {"small": 220_000_000, "offline": 2**31}
_CHECKSUMS = "SHA256SUMS"


def run(step: str, command: Sequence[str | Path], remedy: str = "", variables: Mapping[str, str] | None = None) -> str:
    """Returns the tool's output, which is also kept in build/logs."""
    if not shutil.which(command[0]):
        raise SetupError(f"“{step}” needs {command[0]}, which was not found. Install it, as docs/packaging.md says.")
    with Jobs(BUILD / "logs") as jobs:
        job = jobs.start(step.lower().replace(" ", "-"), command, lambda output: _progress(step, output), variables)
        jobs.require(job, f"“{step}” failed.", remedy or "Mend what is named above.")
        return job.output()


def _progress(step: str, output: str) -> str:
    last = output.rstrip().rpartition("\n")[2]
    return f"{step} {last.partition(' ')[0]}" if last.startswith("[") else step


def fresh(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def link_tree(source: Path, target: Path) -> None:
    """A copy that takes no time or room. Its files are the originals, so they must not be changed."""
    shutil.copytree(source, target, symlinks=True, copy_function=os.link)


def edition_suffix(models: Path | None) -> str:
    return "-offline" if models else ""


def within_limit(package: Path, models: Path | None) -> Path:
    edition = "offline" if models else "small"
    if (size := package.stat().st_size) >= EDITIONS[edition]:
        raise SetupError(
            f"{package.name} is {size / 1e6:,.0f} MB, and the {edition} edition must stay under "
            f"{EDITIONS[edition] / 1e6:,.0f} MB. Find what grew in build/frozen or build/models, and leave it out in "
            "installers/release/contents.py or models.py."
        )
    return package


def checksum_line(path: Path) -> str:
    """As `sha256sum` prints it."""
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n"


def write_checksums(folder: Path) -> None:
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name != _CHECKSUMS)
    (folder / _CHECKSUMS).write_bytes("".join(map(checksum_line, files)).encode())
