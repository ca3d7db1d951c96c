"""The parts of a split export, and the manifest that lists them. Its links are never followed."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from inglenook.transfer.export_files import ExportFiles
from inglenook.transfer.json_array import decoded
from inglenook.transfer.json_values import as_object, embedded
from inglenook.transfer.limits import MB, Damaged
from inglenook.transfer.zips import Member

# A browser may add " (1)" to a part's name, or unpack it into a folder.
_PART = re.compile(r"\b(?:conversations|projects|memories)-\d{3,4}\b")
_MANIFEST_NAME = re.compile(r"manifest\b.*\.json", re.IGNORECASE)
_HOW = (
    "Open the manifest in a browser or a text editor, download each link while signed in to Claude, and keep the zips "
    "in the manifest's folder. If the links have expired, ask Claude for a new export."
)


def listed_in(member: Member) -> list[str] | None:
    """The parts that hold something to import, without ".zip". None if the file is no manifest."""
    if not _MANIFEST_NAME.fullmatch(member.base_name) or member.size > MB:
        return None
    with suppress(Damaged):
        text = "".join(decoded(member.blocks()))
        listed = list(dict.fromkeys(_PART.findall(text)))
        if listed or "data_files" in as_object(embedded(text)) or "claude.ai" in text:
            return listed
    return None


def beside_manifest(path: Path) -> list[Path]:
    """Of several downloads of a part, the latest."""
    listed = listed_in(Member(path.name, path.stat().st_size, lambda: path.open("rb"))) if path.is_file() else None
    if listed is None:
        return []
    return [found for part, found in _parts_in(path.parent).items() if part in listed or not listed]


def missing_from(source: ExportFiles, listed: list[str], unpacked: Collection[str]) -> str:
    """`unpacked` are the kinds of part whose files are there, though perhaps with nothing left to name their part."""
    present, kinds = _present(source), [_kind(part) for part in listed]
    missing = [
        part
        for part in listed or ["conversations-000"]
        if part not in present and not (_kind(part) in unpacked and kinds.count(_kind(part)) < 2)
    ]
    if not missing:
        return ""
    return f"Claude's manifest only lists the zips of an export, and these are missing: {_named(missing)}. {_HOW}"


def left_behind(source: ExportFiles) -> str:
    """With no manifest, the gaps in the numbering and the neighbours of the chosen parts are all there is to go by."""
    present = _present(source)
    chosen = [path for path in source.paths if _PART.match(path.name)]
    if beside := sorted({part for path in chosen for part in _parts_in(path.parent)} - present):
        return f"This export has more parts in the same folder: {_named(beside)}. Import those too."
    earlier = {f"{_kind(part)}-{number:03}" for part in present for number in range(int(part.partition("-")[2]))}
    if gaps := sorted(earlier - present)[:10]:
        return f"This export also has {_named(gaps)}. If you have not imported every part, download the rest and do so."
    return ""


def _parts_in(folder: Path) -> dict[str, Path]:
    found = [path for path in folder.iterdir() if _PART.match(path.name) and (path.suffix == ".zip" or path.is_dir())]
    oldest_first = sorted(found, key=lambda path: path.stat().st_mtime)
    return dict(sorted({_PART.findall(path.name)[0]: path for path in oldest_first}.items()))


def _present(source: ExportFiles) -> set[str]:
    folders = {member.name.rpartition("/")[0] for member in source.members}
    names = [*source.parts, *folders, *(path.name for path in source.paths if path.is_dir())]
    return {part for name in names for part in _PART.findall(name)}


def _kind(part: str) -> str:
    return part.partition("-")[0]


def _named(parts: Iterable[str]) -> str:
    return ", ".join(f"{part}.zip" for part in parts)
