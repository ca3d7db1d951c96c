"""PyInstaller's recipe: one folder with the command line and the windowed app. installers/build.py runs it.

pyinstaller build.spec [-- --libraries FOLDER --icon FILE]
"""

import argparse
import os
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

ROOT = Path(globals()["SPECPATH"])
sys.path[:0] = [str(ROOT / "installers"), str(ROOT / "app")]

from inglenook.paths import COMMAND_PROGRAM, WINDOW_PROGRAM  # noqa: E402
from release import contents, macos, project, windows  # noqa: E402

parser = argparse.ArgumentParser()
own_libraries = Path(find_spec("llama_cpp").origin).with_name("lib")
parser.add_argument("--libraries", type=Path, default=own_libraries, help="by default the binding's, for this CPU only")
parser.add_argument("--icon")
options = parser.parse_args()
os.environ["LLAMA_CPP_LIB_PATH"] = str(options.libraries)

package = ROOT / "app" / "inglenook"
# Compiled packages import these from C, where PyInstaller cannot see it.
compiled = [path.name.partition(".")[0] for path in Path(sysconfig.get_path("platlib")).glob("*__mypyc.*")]
# Each is imported by its name when a file needs it.
adapters = [
    ".".join(path.relative_to(package.parent).with_suffix("").parts)
    for path in package.glob("documents/formats/**/[!_]*.py")
]
with_data = ("anyascii", "chardet", "latex2mathml", "pypdfium2", "pypdfium2_raw", "tzdata", "ziafont", "ziamath")

analysis = Analysis(
    [str(package / "frozen.py")],
    pathex=[str(ROOT / "app")],
    binaries=[*contents.llama_libraries(options.libraries), *collect_dynamic_libs("pypdfium2_raw")],
    datas=[
        (str(ROOT / "resources"), "inglenook/resources"),
        (str(package / "vault" / "schema" / "*.sql"), "inglenook/vault/schema"),
        *(each for name in with_data for each in collect_data_files(name)),
        *collect_data_files("rapidocr", includes=["models/PP-OCRv6_*.onnx"]),
        *(each for name in ("keyring", "PySide6-Essentials", "rapidocr") for each in copy_metadata(name)),
    ],
    hiddenimports=[
        *compiled,
        *adapters,
        *(each for name in ("keyring.backends", *with_data) for each in collect_submodules(name)),
    ],
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(contents.BORROWED_LIBRARIES)

modules = PYZ(analysis.pure)
signing = macos.signing_options() if sys.platform == "darwin" else {}
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=name == COMMAND_PROGRAM,
        disable_windowed_traceback=True,  # It could quote a chat.
        icon=options.icon,
        version=windows.version_resource() if sys.platform == "win32" else None,
        **signing,
    )
    for name in (WINDOW_PROGRAM, COMMAND_PROGRAM)
]
folder = COLLECT(*programs, contents.arranged([*analysis.binaries, *analysis.datas]), name="inglenook")

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(folder, name=macos.APP, icon=options.icon, bundle_identifier=project.IDENTIFIER, info_plist=macos.INFO)
