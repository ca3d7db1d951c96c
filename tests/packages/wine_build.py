"""The Windows app, frozen on Linux under Wine, for wine.py to try. It is not what a release ships.

Python comes from conda-forge, and llama.cpp is compiled with MinGW, for AVX2 alone and with no Vulkan.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from bootstrap.environment import ROOT, Environment
from inglenook.licences import notices
from release import environment, freezing, icons, libraries
from release.project import BUILD, run

FOLDER = BUILD / "wine"
PYTHON, PREFIX = FOLDER / "python", FOLDER / "prefix"
PACKAGES, SYSTEM = PYTHON / "Lib" / "site-packages", PREFIX / "drive_c" / "windows" / "system32"
VARIABLES = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Wine's own lack functions that numpy and Qt call.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;mscms,ucrtbase,msvcp140,msvcp140_1,msvcp140_2=n,b",
    "LC_ALL": "C.UTF-8",
}
_MINGW = "x86_64-w64-mingw32"
_RANDOM = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""
# Qt asks these for the screen's colours, and does without when they fail.
_COLOUR_CALLS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _conda(folder, package):
    if not folder.exists():
        options = ["--yes", "--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        run("Getting Windows programs", ["micromamba", "create", *options, "--prefix", folder, package])


def _python():
    _conda(PYTHON, "python=3.11")
    build, into = Environment(BUILD), ["--upgrade", "--no-compile", "--target", PACKAGES]
    if not (PACKAGES / "llama_cpp").exists():
        wheels = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        # pip reads markers for the system that it runs on, so Windows' own packages are named.
        own = ["colorama", "pefile", "pywin32-ctypes"]
        run("Getting Windows packages", build.pip("install", *into, *wheels, *environment.requirements(), *own))
        environment.install_binding(build, *into)


def _libraries():
    switches = dict.fromkeys(("GGML_SSE42", "GGML_AVX", "GGML_AVX2", "GGML_FMA", "GGML_F16C"), "ON")
    switches |= dict.fromkeys(("GGML_CPU_ALL_VARIANTS", "GGML_OPENMP"), "OFF")
    # GCC does not align Windows' stack for AVX, and its headers lack the newer calls for threads.
    flags = "-Wa,-muse-unaligned-vector-move -D_WIN32_WINNT=0x0601"
    switches |= {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_SYSTEM_PROCESSOR": "AMD64"}
    switches |= {"CMAKE_C_COMPILER": f"{_MINGW}-gcc-posix", "CMAKE_CXX_COMPILER": f"{_MINGW}-g++-posix"}
    switches |= {"CMAKE_C_FLAGS": flags, "CMAKE_CXX_FLAGS": flags}
    made = libraries.compile_in(FOLDER / "llama", switches, libraries.ninja())
    for name in ("libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"):
        made.append(Path(run("Finding MinGW", [f"{_MINGW}-g++-posix", f"-print-file-name={name}"]).strip()))
    made += [PYTHON / name for name in ("msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")]
    return libraries.gather(made, FOLDER / "libraries")


def _prefix():
    """Debian 12's Wine lacks parts of Windows 10. Stand-ins go into its system folder, not into the app."""
    if (SYSTEM / "icuuc.dll").exists():
        return
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, capture_output=True)
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM)
    compiler = [f"{_MINGW}-gcc-posix", "-shared", "-o"]
    failing = "".join(f"__declspec(dllexport) void *{name}(void) {{ return 0; }}" for name in _COLOUR_CALLS)
    for name, source in (("bcryptprimitives.dll", _RANDOM), ("mscms.dll", failing)):
        subprocess.run([*compiler, SYSTEM / name, "-xc", "-"], input=source, text=True, check=True)
    _conda(icu := FOLDER / "icu", "icu=78")
    for name in ("icuuc78.dll", "icudt78.dll"):
        shutil.copy(icu / "Library" / "bin" / name, SYSTEM)
    called = set(re.findall(rb"\0((?:ucnv|UCNV)_\w+)(?=\0)", (PACKAGES / "PySide6" / "Qt6Core.dll").read_bytes()))
    forwards = "".join(f"{name} = icuuc78.{name}_78\n" for name in map(bytes.decode, called))
    (definition := icu / "icuuc.def").write_text(f"EXPORTS\n{forwards}")
    subprocess.run([*compiler, SYSTEM / "icuuc.dll", definition], check=True)


def freeze():
    """Returns the app's folder."""
    os.environ.update(VARIABLES)
    _python()
    compiled = _libraries()
    _prefix()
    options = ["--distpath", FOLDER / "frozen", "--workpath", FOLDER / "freezing", ROOT / "build.spec", "--"]
    options += ["--libraries", compiled, "--icon", icons.all_sizes(".ico")]
    options = [windows_path(each) if isinstance(each, Path) else each for each in options]
    # Under Wine, Python cannot start with a file as its output.
    piped = ["bash", "-o", "pipefail", "-c", ': | "$@" 2>&1 | cat', "bash"]
    command = [*piped, "wine", PYTHON / "python.exe", "-m", "PyInstaller", "--noconfirm", *options]
    run("Freezing under Wine", command, variables={"WINEPATH": windows_path(PYTHON / "Library" / "bin")})
    freezing.add_licences(app := FOLDER / "frozen" / "inglenook", notices())
    return app
