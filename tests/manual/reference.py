"""Fills in the manual's generated parts: python -m tests.manual.reference [--check]

A page asks for a part with a cog comment, such as `<!-- [[[cog show("commands") ]]] -->`.
"""

import os
import sys
from pathlib import Path

from cogapp import Cog

from tests.manual import command_line, limits, python_api, tables

ROOT = Path(__file__).parents[2]
PARTS = {
    "commands": command_line.commands,
    "limits": limits.limits,
    "python": python_api.exports,
    "settings": python_api.settings,
    "layers": tables.layers,
    "models": tables.models,
    "schema": tables.schema,
    "shortcuts": tables.shortcuts,
}


def show(part):
    print("\n" + "\n\n".join(PARTS[part]()) + "\n")


def fill(*options):
    """Returns cog's exit status."""
    pages = [str(page) for page in sorted(ROOT.glob("docs/*/*.md")) if "[[[cog" in page.read_text(encoding="utf-8")]
    return Cog().main(["cog", "-P", "-U", "-p", "from tests.manual.reference import show", *options, *pages])


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    sys.exit(fill(*sys.argv[1:] or ["-r"]))
