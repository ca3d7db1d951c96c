"""What Linux has to supply: the libraries that Qt's wheel leaves out, and Debian's separate venv package."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

from bootstrap.console import agrees, say

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY")


class Library(NamedTuple):
    soname: str
    debian: str
    arch: str


QT = (
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype2"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
)
QT_ON_SCREEN = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)


def has_display() -> bool:
    return any(os.environ.get(name) for name in DISPLAY_VARIABLES)


def provide(libraries: tuple[Library, ...]) -> bool:
    """Install the libraries that are missing. If some still are, say how to get them and return False."""
    missing = [library for library in libraries if sys.platform == "linux" and not _loads(library)]
    if not missing:
        return True
    say(f"The window needs system libraries that are missing: {', '.join(each.soname for each in missing)}")
    commands = install_commands(missing)
    if not commands:
        say("Install them with your package manager.")
        return False
    return _run_as_root(commands)


def provide_venv() -> bool:
    return provide_packages([f"python3.{sys.version_info.minor}-venv"])


def provide_packages(missing: list[str]) -> bool:
    """By their Debian names. False if they are still missing."""
    if not missing:
        return True
    say(f"These Debian packages are missing: {', '.join(missing)}")
    return bool(shutil.which("apt-get")) and _run_as_root(_apt(missing))


def install_commands(missing: list[Library]) -> list[list[str]]:
    if shutil.which("apt-get"):
        return _apt(sorted({library.debian for library in missing}))
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({library.arch for library in missing})]]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):  # RPM finds a package by the library that it provides.
            return [[manager, "install", "-y", *(f"{library.soname}()(64bit)" for library in missing)]]
    return []


def _apt(packages: list[str]) -> list[list[str]]:
    return [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]]


def _loads(library: Library) -> bool:
    try:
        ctypes.CDLL(library.soname)
    except OSError:
        return False
    return True


def _run_as_root(commands: list[list[str]]) -> bool:
    """Ask first, unless this is root. Only the last command must work: one stale package source fails an update."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    commands = commands if is_root else [["sudo", *command] for command in commands]
    shown = "; ".join(map(shlex.join, commands))
    if is_root or (shutil.which("sudo") and agrees(f"Run “{shown}” now?")):
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        codes = [
            subprocess.call(each, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=unattended) for each in commands
        ]
        if codes[-1] == 0:
            return True
    say(f"To install what is missing, run: {shown}")
    return False
