import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap import environment, llama, system
from bootstrap.console import SetupError
from bootstrap.environment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ABSENT = system.Library("libinglenook-absent.so.0", "libabsent0", "absent")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux's package managers")

# A stand-in project, so that the real scripts, venv and pip run offline in seconds.
BACKEND = """
import shutil
def build_editable(folder, *_, **__):
    return shutil.copy("inglenook-1-py3-none-any.whl", folder).replace("\\\\", "/").rpartition("/")[2]
"""
PYPROJECT = """
build-system = { requires = [], build-backend = "backend", backend-path = ["."] }
project = { name = "inglenook", version = "1", scripts = { inglenook = "inglenook:main" } }
"""
APP = "import sys, llama_cpp_python, tiny\ndef main(): print(sys.argv[1:], sys.stdin.read()); return 7"


def write_wheel(folder, name, code=""):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        info = f"{name}-1.dist-info"
        wheel.writestr(f"{name}.py", code)
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/entry_points.txt", f"[console_scripts]\n{name} = {name}:main\n" if code else "")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.mark.skipif(not shutil.which("c++"), reason="setup asks for a compiler")
def test_setup_resumes_after_a_failure_and_then_needs_no_packages(tmp_path):
    clone, wheels = tmp_path / "Zoë's clone", tmp_path / "wheels"
    shutil.copytree(ROOT / "installers", clone / "installers")
    (clone / "installers" / "requirements.txt").write_text("llama-cpp-python==1\ntiny==1 ; python_version > '3'\n")
    (clone / "installers" / "prefetch.py").write_text("raise SystemExit('The source refused.')")
    (clone / "pyproject.toml").write_text(PYPROJECT)
    (clone / "backend.py").write_text(BACKEND)
    write_wheel(clone, "inglenook", APP)
    wheels.mkdir()
    write_wheel(wheels, "tiny")

    def run():
        offline = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels.as_uri(), "PYTHONUTF8": "1"}
        offline.pop("PYTHONPATH", None)
        command = [sys.executable, clone / "installers" / "run.py", "ask", "a b"]
        return subprocess.run(command, env=offline, input="piped", capture_output=True, encoding="utf-8")

    failed = run()
    assert failed.returncode == 1 and "llama.cpp could not be built" in failed.stderr
    assert "Traceback" not in failed.stderr

    shutil.rmtree(wheels)
    wheels.mkdir()
    write_wheel(wheels, "llama_cpp_python")
    resumed = run()
    assert "The source refused." in resumed.stderr
    assert (resumed.returncode, resumed.stdout) == (7, "['ask', 'a b'] piped\n")

    shutil.rmtree(wheels)
    again = run()
    assert (again.returncode, again.stdout, again.stderr) == (7, resumed.stdout, "")


def test_pip_leaves_packed_what_would_be_too_deep_for_windows(tmp_path):
    source = tmp_path / "inglenook-1"
    for name in ("src/needed.h", "ui/apps/deep.h", "examples/deep.h"):
        (path := source / "vendor" / "llama.cpp" / name).parent.mkdir(parents=True)
        path.touch()
    (source / "pyproject.toml").write_text(PYPROJECT)
    listing = "    print('unpacked:', *glob.glob('**/*.h', recursive=True), 'only')\n    return shutil"
    backend = BACKEND.replace("build_editable", "build_wheel").replace("    return shutil", listing)
    (source / "backend.py").write_text(f"import glob{backend}")
    write_wheel(source, "inglenook")
    with tarfile.open(archive := tmp_path / "inglenook-1.tar.gz", "w:gz") as packed:
        packed.add(source, source.name)
    _, *command = environment.Environment().pip("download", "-v", "--no-index", "--dest", tmp_path / "got", archive)
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    assert re.search(r"unpacked: \S+needed\.h only", done.stdout + done.stderr)
    assert (tmp_path / "got" / archive.name).read_bytes() == archive.read_bytes()


def test_a_python_that_is_too_new_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "NEWEST_PYTHON", (3, 10))
    with pytest.raises(SetupError, match=r"Install Python 3\.10 beside this one"):
        environment.Environment(tmp_path).create_if_missing()
    assert not list(tmp_path.iterdir())


def test_the_pins_cover_every_dependency_and_theirs():
    lines = (ROOT / "installers" / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins if applies(pin)}
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    wanted += [line for name in versions for line in metadata.requires(name) or []]
    for requirement in filter(applies, map(Requirement, wanted)):
        assert requirement.specifier.contains(versions[canonicalize_name(requirement.name)]), requirement


def test_whatever_the_app_imports_is_a_dependency():
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "app").rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from(?= [\w.]+ import )|import) (\w+)", source, re.MULTILINE))
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]} | {"shiboken6"}
    providers = metadata.packages_distributions()
    for module in (imported - {"inglenook"}) & providers.keys():
        assert declared & set(map(canonicalize_name, providers[module])), module


def applies(requirement):
    return requirement.marker is None or requirement.marker.evaluate({"extra": ""})


def test_the_users_cmake_arguments_come_last_and_paths_keep_their_spaces(monkeypatch, tmp_path):
    monkeypatch.setenv("CMAKE_ARGS", "-DGGML_VULKAN=ON")
    monkeypatch.setattr(llama, "__file__", str(tmp_path / "Zoë's clone" / "llama.py"))
    _, include, own = shlex.split(llama.cmake_arguments())
    assert Path(include.partition("=")[2]) == tmp_path.resolve() / "Zoë's clone" / "lean.cmake"
    assert own == "-DGGML_VULKAN=ON"


def test_compile_progress_is_read_from_the_log():
    assert llama.describe("  [1/86] g++ -c a.cpp\n  [12/86] g++ -c b[3/4].cpp\n") == "Compiling llama.cpp 12/86"


@pytest.fixture
def commands(monkeypatch):
    """What would have been run, on a Debian with sudo."""
    ran = []
    monkeypatch.setattr(shutil, "which", lambda name: name in ("apt-get", "sudo"))
    monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(command) or 0)
    return ran


@on_linux
@pytest.mark.parametrize(("user", "answer", "first_word"), [(0, False, "apt-get"), (1000, True, "sudo")])
def test_only_missing_libraries_are_installed(commands, monkeypatch, user, answer, first_word):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(system, "agrees", lambda _: answer)
    assert system.provide((system.Library("libc.so.6", "libc6", "glibc"), ABSENT))
    assert commands[-1][0] == first_word and commands[-1][-1] == "libabsent0" and "libc6" not in commands[-1]


@on_linux
def test_with_nobody_to_ask_nothing_is_installed(commands, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(sys, "stdin", None)
    assert not system.provide((ABSENT,))
    assert not commands and "sudo apt-get install" in capsys.readouterr().err
