"""Compiling llama-cpp-python, which is published as source only."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from bootstrap.console import SetupError
from bootstrap.environment import Environment
from bootstrap.jobs import Job, Jobs

PACKAGE = "llama-cpp-python"
_COMPILER_REMEDY = {
    "darwin": "Run “xcode-select --install” to get a C++ compiler.",
    "win32": "Install Visual Studio Build Tools with “Desktop development with C++”.",
}.get(sys.platform, "Install g++ with your package manager (“sudo apt install g++” on Debian and Ubuntu).")


def own_cmake_arguments() -> str:
    return os.environ.get("CMAKE_ARGS", "").strip()


def cmake_arguments() -> str:
    """Leave out two libraries that the app never loads. The user's arguments come last, so they win."""
    lean = Path(__file__).resolve().with_name("lean.cmake").as_posix()
    return f"{shlex.join(['-DLLAVA_BUILD=OFF', f'-DCMAKE_PROJECT_INCLUDE={lean}'])} {own_cmake_arguments()}".strip()


def describe(output: str) -> str:
    if steps := re.findall(r"^\s*\[(\d+/\d+|[ \d]{3}%)\]", output, re.MULTILINE):  # Ninja's count or Make's.
        return f"Compiling llama.cpp {steps[-1].strip()}"
    return "Building llama.cpp"


class Build:
    def __init__(self, environment: Environment, version: str) -> None:
        self._environment = environment
        self._version = version
        self._wheels = environment.scratch / "wheels"

    def is_needed(self) -> bool:
        """A build for a GPU stays when a later start has no CMAKE_ARGS."""
        own = own_cmake_arguments()
        installed = self._environment.has_package(PACKAGE, self._version)
        return not installed or bool(own and not self._environment.is_done("llama", own))

    def start(self, jobs: Jobs) -> Job | None:
        """None when an interrupted setup got as far as the wheel."""
        if self._environment.is_done("wheel", self._recipe()) and any(self._wheels.glob("*.whl")):
            return None
        compilers = ("c++", "g++", "clang++")
        if sys.platform != "win32" and not os.environ.get("CXX") and not any(map(shutil.which, compilers)):
            raise SetupError(f"Inglenook needs a C++ compiler, and none was found. {_COMPILER_REMEDY}")
        shutil.rmtree(self._wheels, ignore_errors=True)
        self._environment.mark_done("wheel", self._recipe())  # pip puts the wheel there only once it is built.
        # No cache: a wheel is built for one CPU and one set of arguments, and pip's cache knows of neither.
        command = self._environment.pip(
            "wheel", "-v", "--no-deps", "--no-cache-dir", "--wheel-dir", self._wheels, f"{PACKAGE}=={self._version}"
        )
        return jobs.start("compile", command, describe, {"CMAKE_ARGS": cmake_arguments()})

    def finish(self, jobs: Jobs, compiling: Job | None) -> None:
        if compiling:
            remedy = f"Check your connection and your compiler. If there is none: {_COMPILER_REMEDY}"
            jobs.require(compiling, "llama.cpp could not be built.", remedy)
        command = self._environment.pip("install", "--no-deps", "--force-reinstall", *self._wheels.glob("*.whl"))
        installing = jobs.start("llama", command, lambda _: "Installing llama.cpp")
        jobs.succeeds(installing)
        shutil.rmtree(self._wheels, ignore_errors=True)  # Also after a failure, in case the wheel was the cause.
        jobs.require(installing, "llama.cpp could not be installed.", "Check that the disk has room.")
        self._environment.mark_done("llama", own_cmake_arguments())

    def _recipe(self) -> str:
        return f"{self._version} {own_cmake_arguments()}"
