"""The .deb, and the portable archive for other distributions."""

import datetime
import platform
import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

from bootstrap import system
from bootstrap.console import SetupError
from release import icons
from release.contents import BORROWED_LIBRARIES
from release.project import (
    BUILD,
    DIST,
    IDENTIFIER,
    INSTALLERS,
    PROJECT,
    PUBLISHER,
    VERSION,
    edition_suffix,
    fresh,
    link_tree,
    run,
    within_limit,
)

_FILES = INSTALLERS / "linux"
_TOOLS = {"c++": "g++", "make": "make", "dpkg-shlibdeps": "dpkg-dev", "objdump": "binutils"}
_ICON_SIZES = (48, 64, 128, 256)
_EDITION_TEXT = {
    "": "This edition downloads its models when it is first run.",
    "-offline": "This edition holds its models, and needs no network at all.",
}


def provide_tools() -> None:
    """Qt's libraries must be here too, for the package's dependencies to be read off them."""
    missing = [package for program, package in _TOOLS.items() if not shutil.which(program)]
    python = f"python3.{sys.version_info.minor}"
    if sys.base_prefix == "/usr" and not find_library(python):  # Debian's own Python comes without its library.
        missing.append(f"lib{python}")
    if not (system.provide_packages(missing) and system.provide(system.QT + system.QT_ON_SCREEN + system.WAYLAND)):
        raise SetupError("Packages for Linux are built on Debian or Ubuntu, with what is named above installed.")


def borrowed_notices(app: Path) -> str:
    """The terms of the system's libraries that were copied into the app."""
    from inglenook.licences import section

    packages: set[str] = set()
    for library in (path for pattern in BORROWED_LIBRARIES for path in (app / "_internal").glob(pattern)):
        owners = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True)
        packages.update(line.partition(":")[0] for line in owners.stdout.splitlines())
    files = (Path("/usr/share/doc", package, "copyright") for package in sorted(packages))
    return "".join(section(path.parent.name, path.read_text(encoding="utf-8")) for path in files if path.exists())


def strip(app: Path) -> None:
    """Only Python and SQLCipher carry much for a debugger, and stripping can spoil what a wheel has patched."""
    large = [*app.glob("_internal/libpython*"), *app.glob("_internal/sqlcipher3/*.so")]
    run("Stripping", ["strip", "--strip-debug", *large, *app.glob("_internal/python3*/lib-dynload/*.so")])


def join_programs(app: Path) -> None:
    """On Linux the two differ only in name, and each holds 15 MB of Python that will not shrink."""
    from inglenook.paths import COMMAND_PROGRAM, WINDOW_PROGRAM

    (app / WINDOW_PROGRAM).unlink()
    (app / WINDOW_PROGRAM).hardlink_to(app / COMMAND_PROGRAM)


def package(frozen: Path, models: Path | None, homepage: str) -> list[Path]:
    root, name = fresh(BUILD / "deb"), f"inglenook{edition_suffix(models)}"
    app = root / "opt" / "inglenook"
    link_tree(frozen, app)
    if models:
        link_tree(models, app / models.name)
    _add_desktop_files(root, name, homepage)
    return [within_limit(made, models) for made in (_deb(root, models, homepage), _portable(app, name))]


def _add_desktop_files(root: Path, name: str, homepage: str) -> None:
    def place(*parts: str) -> Path:
        path = root.joinpath("usr", *parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    place("bin", "inglenook").symlink_to("../../opt/inglenook/inglenook")
    shutil.copy(_FILES / "inglenook.desktop", place("share", "applications", "inglenook.desktop"))
    shutil.copy(icons.SVG, place("share", "icons", "hicolor", "scalable", "apps", "inglenook.svg"))
    for size in _ICON_SIZES:
        shutil.copy(icons.png(size), place("share", "icons", "hicolor", f"{size}x{size}", "apps", "inglenook.png"))
    shutil.copy(root / "opt/inglenook/THIRD-PARTY-NOTICES.txt", place("share", "doc", name, "copyright"))
    link = f'<url type="homepage">{escape(homepage)}</url>' if homepage else ""
    described = _filled("metainfo.xml", id=IDENTIFIER, homepage=link, date=datetime.date.today().isoformat())
    place("share", "metainfo", f"{IDENTIFIER}.metainfo.xml").write_text(described, encoding="utf-8")


def _filled(template: str, **values: str) -> str:
    text = Template((_FILES / template).read_text(encoding="utf-8"))
    return text.substitute(values, version=VERSION, summary=PROJECT["description"], publisher=PUBLISHER)


def _deb(root: Path, models: Path | None, homepage: str) -> Path:
    suffix = edition_suffix(models)
    architecture = run("Naming the architecture", ["dpkg", "--print-architecture"]).strip()
    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    control = _filled(
        "control",
        name=f"inglenook{suffix}",
        other="inglenook" if models else "inglenook-offline",
        architecture=architecture,
        kibibytes=str(sum(path.stat().st_size for path in files) // 1024),
        depends=_dependencies(files),
        homepage=f"\nHomepage: {homepage}" if homepage else "",
        edition=_EDITION_TEXT[suffix],
    )
    (fresh(root / "DEBIAN") / "control").write_text(control, encoding="utf-8")
    deb = DIST / f"inglenook{suffix}_{VERSION}_{architecture}.deb"
    # A model hardly shrinks, and xz would take a quarter of an hour to find that out.
    compression = ["-Zzstd", "-z6"] if models else ["-Zxz", "-z3"]
    run("Packing the deb", ["dpkg-deb", "--root-owner-group", *compression, "--build", root, deb])
    return deb


def _dependencies(files: list[Path]) -> str:
    """Read off the binaries themselves. Vulkan is only suggested, since the app runs without it."""
    binaries = [path for path in files if _is_elf(path) and "vulkan" not in path.name]
    private = sorted({f"-l{path.parent}" for path in binaries})
    scratch = fresh(BUILD / "shlibdeps")
    (fresh(scratch / "debian") / "control").write_text("Source: inglenook\n", encoding="utf-8")
    command = ["env", "-C", str(scratch), "dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0"]
    return run("Finding dependencies", [*command, *private, *binaries]).rpartition("shlibs:Depends=")[2].strip()


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _portable(app: Path, name: str) -> Path:
    archive = DIST / f"{name}-{VERSION}-linux-{platform.machine()}.tar.gz"
    folder = fresh(BUILD / "portable") / "Inglenook"
    link_tree(app, folder)
    shutil.copy(icons.SVG, folder)
    shutil.copy(_FILES / "inglenook.desktop", folder / "_internal")
    Path(shutil.copy(_FILES / "add-to-menu.sh", folder)).chmod(0o755)
    packing = ["tar", "--create", "--gzip", "--owner=0", "--group=0", "--numeric-owner", "--sort=name"]
    run("Packing the archive", [*packing, "--file", archive, "--directory", folder.parent, folder.name])
    return archive
