"""An installed Inglenook, driven from outside as a user's terminal would."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST, SHOTS = ROOT / "dist", ROOT / "build" / "screenshots"
SAMPLE = ROOT / "resources" / "sample" / "conversations.json"
PASSPHRASE = "a lantern on the sill"
# Every check runs under such a name.
AWKWARD = "Zoë Ли 李"


def expect(holds, what, seen=""):
    if not holds:
        sys.exit(f"FAILED  {what}\n{seen}")
    print(f"ok  {what}", flush=True)


def wait_until(ready, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := ready()):
        if time.monotonic() > deadline:
            sys.exit(f"FAILED  waiting for {what}")
        time.sleep(0.3)
    return found


def built(pattern):
    found = sorted(DIST.glob(pattern), key=lambda path: path.stat().st_mtime)
    return found[-1] if found else sys.exit(f"There is no dist/{pattern}. Run: python3 installers/build.py")


@dataclass
class Installed:
    """`through` goes before each command, as an emulator or a chroot does. A variable that is None is unset."""

    program: Path
    home: Path
    through: tuple = ()
    variables: dict = field(default_factory=dict)

    def environment(self, **more):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("INGLENOOK", "LLAMA"))}
        own = {"INGLENOOK_HOME": self.home, "INGLENOOK_PASSPHRASE": PASSPHRASE, **self.variables, **more}
        return {name: str(value) for name, value in (inherited | own).items() if value is not None}

    def attempt(self, *arguments, **variables):
        command = list(map(str, [*self.through, self.program, *arguments]))
        options = {"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 1200}
        return subprocess.run(command, input="", env=self.environment(**variables), cwd=self.home.anchor, **options)

    def out(self, *arguments, **variables):
        done = self.attempt(*arguments, **variables)
        if done.returncode:
            sys.exit(f"FAILED  inglenook {' '.join(map(str, arguments))}\n{done.stderr}")
        return done.stdout

    def json(self, *arguments, **variables):
        return json.loads(self.out(*arguments, "--json", **variables))

    def ask(self, text, *arguments, **variables):
        return self.out("ask", text, "--temperature", 0, "--max-tokens", 24, *arguments, **variables)


def unpack_deb(pattern, folder):
    """Returns the command line's program."""
    subprocess.run(["dpkg-deb", "--extract", built(pattern), folder], check=True)
    return folder / "opt" / "inglenook" / "inglenook"
