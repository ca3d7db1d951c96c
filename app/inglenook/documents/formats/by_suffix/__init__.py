"""Formats that a file's suffix tells. A module is named for what it reads: `vcf.py`, or `vcf_vcard.py` for two.

Putting a module here is all that it takes. It has `read(name, data, work)`, or for a zip `read_package(package, work)`.
Only the names are listed, so a module's libraries are not loaded until one of its files is read.
"""

import pkgutil
from pathlib import PurePath


def adapters() -> dict[str, str]:
    """Each suffix, with its module's name within `formats`."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {suffix: f"by_suffix.{name}" for name in names for suffix in name.split("_")}


def adapter_for(name: str) -> str | None:
    return adapters().get(PurePath(name).suffix.lower()[1:])
