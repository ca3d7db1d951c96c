"""A minimal Debian of our own, with one ordinary user who has no network. Needs root and debootstrap."""

import re
import shutil
import subprocess
from pathlib import Path

from tests.packages.installed import AWKWARD, ROOT, expect

RELEASE = "bookworm"
HOME = Path("/home", AWKWARD)
_USER = "1000:1000"
# The mounts belong to the new namespace, and go with it.
_ENTER = """
root=$1 user=$2; shift 2
mount -t proc proc "$root/proc"
for device in null zero random urandom; do mount --bind "/dev/$device" "$root/dev/$device"; done
[ "$user" = 0:0 ] || mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
exec chroot --userspec="$user" "$root" env -i PATH=/usr/sbin:/usr/bin "$@"
"""


class Debian:
    def __init__(self, root):
        self.root = root
        if not (kept := ROOT / "build" / RELEASE).exists():
            shutil.rmtree(unfinished := kept.with_suffix(".part"), ignore_errors=True)
            subprocess.run(["debootstrap", "--variant=minbase", RELEASE, unfinished], check=True, capture_output=True)
            unfinished.rename(kept)
        subprocess.run(["cp", "--archive", kept, root], check=True)
        self.outside("/tmp/.X11-unix").mkdir()
        self.as_root("useradd", "--uid", "1000", "--create-home", "--home-dir", HOME, "user")
        self.as_root("apt-get", "update")

    def outside(self, path):
        return self.root / Path(path).relative_to("/")

    def as_root(self, *command):
        entering = self._entering("0:0", "--mount")
        done = subprocess.run([*entering, "DEBIAN_FRONTEND=noninteractive", *command], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"FAILED  {command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout

    def install(self, deb):
        inside = Path("/tmp", deb.name)
        shutil.copy(deb, self.outside(inside))
        self.as_root("apt-get", "install", "--yes", inside)
        self.outside(inside).unlink()

    def as_user(self, *variables):
        """The start of a command. No locale is set, as on a bare system."""
        return (*self._entering(_USER, "--mount", "--net"), f"HOME={HOME}", *variables)

    def require_no_network(self):
        interfaces = subprocess.check_output([*self.as_user(), "cat", "/proc/net/dev"], text=True)
        expect(re.findall(r"(\w+):", interfaces) == ["lo"], "the user has no network", interfaces)

    def _entering(self, user, *namespaces):
        return ["unshare", *namespaces, "sh", "-ec", _ENTER, "sh", self.root, user]
