"""pip, except that it leaves the deepest folders of llama.cpp's source packed. Run it as a script, as `python -m pip`.

With them, paths in pip's temporary folder pass the 260 characters that Windows allows by default. No library needs
them. pip has no option for this, and it unpacks a source even to download it.
"""

import re
import runpy
import tarfile
from collections.abc import Iterable

_DEEP = re.compile(r"[^/]+/vendor/llama\.cpp/(benches|examples|ui)(/|$)")


def shallow(members: Iterable[tarfile.TarInfo]) -> list[tarfile.TarInfo]:
    return [member for member in members if not _DEEP.match(member.name)]


if __name__ == "__main__":
    every_member = tarfile.TarFile.getmembers
    tarfile.TarFile.getmembers = lambda self: shallow(every_member(self))  # type: ignore[method-assign]
    # Newer versions of pip unpack with `extractall`, which goes through this.
    tarfile.TarFile.__iter__ = lambda self: iter(self.getmembers())  # type: ignore[method-assign]
    runpy.run_module("pip", run_name="__main__", alter_sys=True)
