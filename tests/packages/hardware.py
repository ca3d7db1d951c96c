"""The offline .deb on old processors, with graphics drivers good and bad, with a damaged model, and as an archive.

Usage: python -m tests.packages.hardware

Needs Debian's qemu-user, mesa-vulkan-drivers, desktop-file-utils and appstream, and a C compiler.
"""

import json
import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.conftest import kept_model
from tests.packages.installed import AWKWARD, Installed, built, expect, unpack_deb
from tests.support import flip_last_byte

ASK = ("ask", "What is the capital of France?", "--temporary", "--temperature", 0, "--max-tokens", 9)
PROCESSORS = {"Nehalem": "sse42", "SandyBridge": "sandybridge", "Haswell": "haswell"}
DRIVERS = {"crashes": "*(volatile int *)0 = 0;", "hangs": "for (;;) pause();"}
# PyInstaller's loader would start itself afresh, outside the emulator. These variables say that it already has.
_EMULATE = """#!/bin/sh
here=$(dirname "$0")
unset PYINSTALLER_RESET_ENVIRONMENT
export _PYI_ARCHIVE_FILE="$here/emulated" _PYI_PARENT_PROCESS_LEVEL=-1 LD_LIBRARY_PATH="$here/_internal"
exec qemu-x86_64 -cpu "$EMULATED" "$here/emulated" "$@"
"""


def old_processors(app):
    """qemu-user emulates one program and not what that starts, so the engine's program is wrapped too."""
    real = app.program.rename(app.program.with_name("emulated"))
    # The app starts the engine by this name, beside its own file.
    app.program.write_text(_EMULATE)
    app.program.chmod(0o755)
    for processor, variant in PROCESSORS.items():
        emulated = replace(app, variables=app.variables | {"EMULATED": processor})
        chosen = emulated.json("doctor")["Back end"]
        expect(chosen == f"CPU ({variant})", f"a {processor} gets {chosen}")
        if processor == "Nehalem":
            reply = emulated.out(*ASK)
            expect("Paris" in reply, "a processor with no AVX answers", reply)
    real.replace(app.program)


def graphics(app, folder):
    lavapipe = {"VK_ICD_FILENAMES": next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))}
    expect(app.json("doctor", **lavapipe)["GPU offload"] == "no", "a software rasteriser is not chosen by itself")
    forced = {**lavapipe, "GGML_VK_VISIBLE_DEVICES": 0}
    chosen = app.json("doctor", **forced)["Back end"]
    expect(chosen.startswith("Vulkan0 (llvmpipe"), f"when named, it is: {chosen}")
    done = app.attempt(*ASK, **forced, MESA_SHADER_CACHE_DIR=(shaders := folder / "shaders"))
    expect("Paris" in done.stdout and not done.stderr, "the model answers through Vulkan", done)
    expect((compiled := len(list(shaders.glob("*/*/*")))) > 5, f"the driver compiled {compiled} shaders for it")
    expect("Paris" in app.out(*ASK, VK_ICD_FILENAMES=folder / "none"), "no driver means the CPU")
    for fault, code in DRIVERS.items():
        broken = {"VK_ICD_FILENAMES": _driver(folder / fault, code)}
        done = app.attempt(*ASK, **broken)
        expect("Paris" in done.stdout and "runs on the processor" in done.stderr, f"so does one that {fault}", done)
        expect("driver failed" in app.json("doctor")["Graphics card"], "and doctor remembers it")
        app.out("models", "gpu", "on")
    said = app.json("doctor", VK_ICD_FILENAMES=folder / "crashes.json")["Graphics card"]
    expect("driver failed" in said, f"doctor says “{said}”")


def _driver(stem, code):
    source = f"#include <unistd.h>\nint vk_icdNegotiateLoaderICDInterfaceVersion(void *_) {{ {code} return 0; }}"
    library, manifest = stem.with_suffix(".so"), stem.with_suffix(".json")
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)
    driver = {"library_path": str(library), "api_version": "1.3.0"}
    manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}, ensure_ascii=False))
    return manifest


def damage(app):
    flip_last_byte(app.program.with_name("models") / "smollm2-1.7b.gguf")
    done = app.attempt(*ASK, INGLENOOK_MODEL=None)
    expect(done.returncode and "SmolLM2 1.7B, which came with" in done.stderr, "one changed bit is found", done)
    print(f"    {done.stderr.strip()}")


def _is_valid(launcher):
    return subprocess.call(["desktop-file-validate", launcher]) == 0


def desktop_files(root):
    launcher, described = next(root.glob("usr/share/applications/*")), next(root.glob("usr/share/metainfo/*"))
    expect(_is_valid(launcher), "the launcher is valid")
    expect(subprocess.call(["appstreamcli", "validate", "--no-net", described]) == 0, "the AppStream data is valid")


def archive(app, folder):
    shutil.unpack_archive(built("inglenook-[0-9]*.tar.gz"), moved := folder / '100% "mine" $HOME')
    portable = replace(app, program=moved / "Inglenook" / "inglenook")
    expect("Paris" in portable.out(*ASK), "the portable archive answers")
    subprocess.run(
        [portable.program.with_name("add-to-menu.sh")], env=app.environment(XDG_DATA_HOME=folder), check=True
    )
    expect(_is_valid(folder / "applications" / "inglenook.desktop"), "its launcher is valid")


def main():
    with tempfile.TemporaryDirectory(prefix=AWKWARD) as name:
        folder = Path(name)
        small_model = {"INGLENOOK_MODEL": kept_model("smollm2-135m")}
        app = Installed(unpack_deb("inglenook-offline_*.deb", folder / "root"), folder / "home", (), small_model)
        app.out("memory", "list")
        desktop_files(folder / "root")
        archive(app, folder)
        graphics(app, folder)
        old_processors(app)
        damage(app)


if __name__ == "__main__":
    main()
