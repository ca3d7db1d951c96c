"""The per-user NSIS installer."""

import os
import shlex
import shutil
from pathlib import Path
from typing import Any

from bootstrap.console import SetupError
from release import icons
from release.project import DIST, INSTALLERS, PUBLISHER, VERSION, edition_suffix, run, within_limit

# Given a file as its last argument, this command signs it in place.
_SIGN_VARIABLE = "WINDOWS_SIGN_COMMAND"
_RUNTIME = ("msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")


def package(frozen: Path, models: Path | None, homepage: str, into: Path = DIST) -> list[Path]:
    present = {path.name.lower() for path in (frozen / "_internal").iterdir()}
    if missing := [name for name in _RUNTIME if name not in present]:
        raise SetupError(f"The app lacks {', '.join(missing)}. Install Visual Studio's C++ redistributable files.")
    installer = into / f"Inglenook{edition_suffix(models)}-{VERSION}-setup.exe"
    signing = os.environ.get(_SIGN_VARIABLE, "")
    for program in frozen.glob("*.exe") if signing else ():
        words = [word.strip('"') for word in shlex.split(signing, posix=False)]
        run("Signing", [*words, program], f"Check {_SIGN_VARIABLE}.")
    defined = {
        "APP": frozen,
        "MODELS": models,
        "OUTPUT": installer,
        "ICON": icons.all_sizes(".ico"),
        "VERSION": VERSION,
        "PUBLISHER": PUBLISHER,
        "HOMEPAGE": homepage,
        "SIGN": signing,
    }
    options = [f"-D{name}={value}" for name, value in defined.items() if value]
    script = INSTALLERS / "windows" / "installer.nsi"
    run("Packing the installer", [_makensis(), "-INPUTCHARSET", "UTF8", "-WX", "-V2", *options, script])
    return [within_limit(installer, models)]


def version_resource() -> Any:
    """Gives the programs a name in Task Manager and in Windows' own questions."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"CompanyName": PUBLISHER, "FileDescription": "Inglenook", "ProductName": "Inglenook"}
    texts |= {"FileVersion": VERSION, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


def _makensis() -> str:
    """NSIS does not put itself on the PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual) or "makensis"
