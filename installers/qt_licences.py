"""Writes the notices of the code inside Qt, which its wheels lack: .venv/bin/python installers/qt_licences.py FOLDER...

Give the unpacked sources of qtbase, qtsvg and qtimageformats. Each part has a qt_attribution.json there.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inglenook.paths import resource

# The modules that release/contents.py keeps. Qt files the Wayland client's protocols under the compositor.
_SHIPPED = {"qtcore", "qtdbus", "qtgui", "qtimageformats", "qtnetwork", "qtsvg", "qtwaylandcompositor", "qtwidgets"}


def parts(source: Path) -> Iterator[tuple[str, list[str]]]:
    """Each part's heading and copyright, and the texts of its licences."""
    for file in sorted(source.rglob("qt_attribution.json")):
        listed = json.loads(_read(file), strict=False)
        for part in _several(listed):
            if part["QDocModule"] in _SHIPPED and "libs" in part.get("QtParts", ["libs"]):
                owners = _several(part.get("Copyright") or _read(file.parent / part["CopyrightFile"]))
                own = [file.parent / name for name in _several(part.get("LicenseFiles") or part.get("LicenseFile", []))]
                usual = [source / "LICENSES" / f"{name}.txt" for name in re.split(" AND | OR ", part["LicenseId"])]
                yield "\n".join([f"{part['Name']} ({part['License']})", *owners]), [*map(_read, own or usual)]


def notices(sources: list[Path]) -> str:
    """Parts with the same licence text share one copy of it."""
    sharing: dict[str, list[str]] = {}
    for source in sources:
        for heading, texts in parts(source):
            sharing.setdefault("\n\n".join(texts), []).append(heading)
    blocks = [f"From {', '.join(source.name for source in sources)}. Not every system's Qt holds every part."]
    blocks += ["\n\n".join([*headings, text]) for text, headings in sharing.items()]
    return f"\n\n{'-' * 40}\n\n".join(blocks) + "\n"


def _several(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").replace("\f", "").strip("\n")


if __name__ == "__main__":
    text = notices([Path(folder).resolve() for folder in sys.argv[1:]])
    resource("licences", "Qt-third-parties.txt").write_text(text, encoding="utf-8")
