"""The build's own virtual environment. It holds no test tool, so that none can find its way into the app."""

from pathlib import Path

from bootstrap import llama
from bootstrap.environment import ROOT, Environment
from bootstrap.setup import read_pins
from release.project import BUILD, INSTALLERS, PROJECT, VERSION, run

LLAMA_VERSION = read_pins(Environment())[1]
_REMEDY = "Check your internet connection and that the disk has 12 GB free."


def requirements() -> list[str | Path]:
    """pip's arguments for everything that comes ready-built."""
    wanted = [each for each in PROJECT["dependencies"] if not each.startswith(llama.PACKAGE)]
    wanted += ["diskcache"]  # The one thing that only the binding needs.
    return ["-c", INSTALLERS / "requirements.txt", "-r", INSTALLERS / "build-requirements.txt", *wanted]


def llama_archive() -> Path:
    """The binding's source, which has llama.cpp's inside it."""
    archive = BUILD / f"llama_cpp_python-{LLAMA_VERSION}.tar.gz"
    if not archive.exists():
        source_only = ["--no-deps", "--no-binary", llama.PACKAGE, "--dest", str(BUILD)]
        command = Environment(BUILD).pip("download", *source_only, f"{llama.PACKAGE}=={LLAMA_VERSION}")
        run("Getting llama.cpp", command, _REMEDY)
    return archive


def install_binding(environment: Environment, *arguments: str | Path) -> None:
    """Its Python alone. Such a wheel must stay out of pip's cache, where other installs would find it."""
    command = environment.pip("install", "--no-deps", "--no-cache-dir", *arguments, llama_archive())
    run("Installing the binding", command, _REMEDY, {"CMAKE_ARGS": "-DLLAMA_BUILD=OFF"})


def set_up() -> Path:
    """Returns the environment's Python."""
    BUILD.mkdir(exist_ok=True)
    environment = Environment(BUILD)
    environment.create_if_missing()
    lists = (ROOT / "pyproject.toml", INSTALLERS / "requirements.txt", INSTALLERS / "build-requirements.txt")
    inputs = "".join([f"{ROOT} {VERSION}", *(path.read_text(encoding="utf-8") for path in lists)])
    if not environment.is_done("build", inputs):
        run("Installing packages", environment.pip("install", *requirements()), _REMEDY)
        install_binding(environment)
        run("Installing Inglenook", environment.pip("install", "--no-deps", "--editable", ROOT), _REMEDY)
        environment.mark_done("build", inputs)
    return environment.python
