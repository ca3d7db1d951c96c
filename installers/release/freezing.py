"""Running PyInstaller, and adding the licences to what it made."""

import shutil
import sys
from pathlib import Path

from bootstrap.environment import ROOT
from inglenook.licences import NOTICES_FILE, notices
from release import icons, linux, macos
from release.project import BUILD, run


def freeze(libraries: Path) -> Path:
    """Returns the app's folder, or on macOS its bundle."""
    folders: list[str | Path] = ["--distpath", BUILD / "frozen", "--workpath", BUILD / "freezing"]
    options: list[str | Path] = ["--libraries", libraries]
    if suffix := {"win32": ".ico", "darwin": ".icns"}.get(sys.platform):
        options += ["--icon", icons.all_sizes(suffix)]
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean"]
    run("Freezing the app", [*pyinstaller, *folders, ROOT / "build.spec", "--", *options])
    if sys.platform == "darwin":
        add_licences((app := BUILD / "frozen" / macos.APP) / macos.RESOURCES, notices())
        return app
    app = BUILD / "frozen" / "inglenook"
    add_licences(app, notices() + (linux.borrowed_notices(app) if sys.platform == "linux" else ""))
    if sys.platform == "linux":
        linux.strip(app)
        linux.join_programs(app)
    return app


def add_licences(folder: Path, third_parties: str) -> None:
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    (folder / NOTICES_FILE).write_text(third_parties, encoding="utf-8")
