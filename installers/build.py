"""Build this system's installers into dist/. docs/packaging.md says what that needs."""

import argparse
import os
import sys
from pathlib import Path

from bootstrap.console import explained, launch, say
from release import environment, libraries
from release.project import BUILD, DIST, EDITIONS, write_checksums


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", choices=EDITIONS, help="build only this one")
    parser.add_argument("--no-vulkan", action="store_true", help="leave out the back end for graphics cards")
    parser.add_argument("--homepage", default="", metavar="URL", help="for the packages' descriptions")
    return parser.parse_args()


def prepare() -> list[str]:
    """The rest needs the app's own packages, so it runs in the build's environment."""
    if sys.platform == "linux":
        from release.linux import provide_tools

        provide_tools()
    return [str(environment.set_up()), __file__, *sys.argv[1:]]


def build(options: argparse.Namespace) -> None:
    from release import freezing, linux, macos, models, windows

    compiled = libraries.build(vulkan=not options.no_vulkan)
    os.environ["LLAMA_CPP_LIB_PATH"] = str(compiled)
    frozen = freezing.freeze(compiled)
    package = {"win32": windows.package, "darwin": macos.package}.get(sys.platform, linux.package)
    DIST.mkdir(exist_ok=True)
    made: list[Path] = []
    for edition in [options.edition] if options.edition else EDITIONS:
        say(f"Packing the {edition} edition")
        made += package(frozen, models.gather() if edition == "offline" else None, options.homepage)
    write_checksums(DIST)
    for path in made:
        say(f"{path}  {path.stat().st_size / 1e6:,.0f} MB")


if __name__ == "__main__":
    chosen = arguments()
    os.umask(0o022)
    if Path(sys.prefix).resolve() != (BUILD / ".venv").resolve():
        launch(prepare)
    with explained():
        build(chosen)
