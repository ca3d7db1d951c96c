"""llama.cpp for other people's computers: a library for each generation of processor, and one for graphics cards."""

import os
import shutil
import sys
import sysconfig
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from bootstrap.console import SetupError
from bootstrap.shallow_pip import shallow
from release.environment import llama_archive
from release.project import BUILD, INSTALLERS, fresh, run

OLDEST_MACOS = "14.0"
_SWITCHES = {
    "BUILD_SHARED_LIBS": "ON",
    "CMAKE_BUILD_TYPE": "Release",
    "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON",
    "CMAKE_PLATFORM_NO_VERSIONED_SONAME": "ON",
    "GGML_BACKEND_DL": "ON",
    "GGML_CPU_ALL_VARIANTS": "ON",
    "GGML_NATIVE": "OFF",
    **{f"LLAMA_BUILD_{part}": "OFF" for part in ("APP", "COMMON", "EXAMPLES", "SERVER", "TESTS", "TOOLS")},
}
_SWITCHES_ON = {
    "linux": {"CMAKE_INSTALL_RPATH": "$ORIGIN;$ORIGIN/.."},
    "win32": {"CMAKE_PROJECT_llama.cpp_INCLUDE": (INSTALLERS / "windows" / "runtime.cmake").as_posix()},
    "darwin": {
        "CMAKE_INSTALL_RPATH": "@loader_path;@loader_path/..",
        "CMAKE_OSX_DEPLOYMENT_TARGET": OLDEST_MACOS,
        "GGML_METAL": "ON",
        "GGML_METAL_EMBED_LIBRARY": "ON",
        "GGML_OPENMP": "OFF",  # macOS has none of its own.
    },
}
# Debian 12's Vulkan headers are too old for llama.cpp, and its shader compiler lacks the fast matrix extensions.
# These go together: a newer glslang writes instructions that this spirv-tools refuses.
_VULKAN_PACKAGES = (
    *("glslang=16.3", "shaderc=2026.2", "spirv-headers=1.4.350", "spirv-tools=2026.2"),
    *("libvulkan-headers=1.4.341", "libvulkan-loader=1.4.341"),
)


def build(vulkan: bool) -> Path:
    """Returns the folder of the libraries. Only what has changed since the last build is compiled."""
    vulkan = vulkan and sys.platform != "darwin"
    switches = {**_SWITCHES_ON[sys.platform], "GGML_VULKAN": "ON" if vulkan else "OFF"}
    if vulkan:
        os.environ["VULKAN_SDK"] = str(_vulkan_sdk())
    # On Windows, CMake's own choice finds Visual Studio without a developer's prompt.
    made = compile_in(BUILD / "llama", switches, [] if sys.platform == "win32" else ninja())
    return gather([path for path in made if vulkan or "vulkan" not in path.name], BUILD / "libraries")


def ninja() -> list[str]:
    return ["-G", "Ninja", f"-DCMAKE_MAKE_PROGRAM={_tool('ninja')}"]


def compile_in(folder: Path, switches: Mapping[str, str], more: Sequence[str]) -> list[Path]:
    source, cmake = _source(), _tool("cmake")
    defined = [f"-D{name}={value}" for name, value in {**_SWITCHES, **switches}.items()]
    remedy = f"Check your C++ compiler. After a change of compiler or of llama.cpp, delete {folder}."
    # The shader generator is a project of its own, which looks for Ninja afresh.
    tools = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    run("Configuring llama.cpp", [cmake, "-S", source, "-B", folder, *more, *defined], remedy, tools)
    jobs = str(os.cpu_count() or 1)
    run("Compiling llama.cpp", [cmake, "--build", folder, "--config", "Release", "--parallel", jobs], remedy, tools)
    return [path for path in (folder / "bin").rglob("*") if path.suffix in (".so", ".dll", ".dylib")]


def gather(made: Sequence[Path], folder: Path) -> Path:
    from inglenook.paths import GRAPHICS_FOLDER

    (fresh(folder) / GRAPHICS_FOLDER).mkdir()
    for path in made:
        shutil.copy(path, folder / GRAPHICS_FOLDER if path.stem.endswith(("-vulkan", "-metal")) else folder)
    return folder


def _tool(name: str) -> str:
    return shutil.which(name, path=sysconfig.get_path("scripts")) or name


def _source() -> Path:
    archive = llama_archive()
    unpacked = BUILD / archive.name.removesuffix(".tar.gz")
    if not unpacked.exists():
        unfinished = fresh(BUILD / "unpacking")
        with tarfile.open(archive) as packed:
            # Python 3.11.2, which Debian 12 has, takes no `filter` argument.
            packed.extraction_filter = getattr(tarfile, "data_filter", None)
            packed.extractall(unfinished, shallow(packed))
        (unfinished / unpacked.name).rename(unpacked)
    return unpacked / "vendor" / "llama.cpp"


def _vulkan_sdk() -> Path:
    if chosen := os.environ.get("VULKAN_SDK"):
        return Path(chosen)
    folder = BUILD / "vulkan"
    if not (folder / "bin" / "glslc").exists():
        conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not conda or sys.platform != "linux":
            raise SetupError(
                "The back end for graphics cards needs the Vulkan SDK. Install it and set VULKAN_SDK; on Linux, "
                "installing micromamba is enough. Or build without it, with --no-vulkan."
            )
        channel = ["--override-channels", "--channel", "conda-forge"]
        command = [conda, "create", "--yes", "--prefix", str(folder), *channel, *_VULKAN_PACKAGES]
        run("Getting the Vulkan tools", command, "Check your internet connection.")
    return folder
