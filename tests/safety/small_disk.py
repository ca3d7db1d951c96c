"""Runs in a mount namespace of its own: puts a vault on a tiny disk, fills that, and then makes it read-only."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from inglenook.assistant import InglenookError, Profile
from tests.support import ScriptedEngine, ScriptedRuntime

CLEAR = r"disk is full|has room|free space|read-only|can be written to"


def refused(*calls):
    for call in calls:
        with pytest.raises(InglenookError, match=CLEAR):
            call()


def main(disk):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=True)
    profile = Profile(disk / "profile", ScriptedRuntime(ScriptedEngine()))
    with profile.create("words")[0] as assistant:
        assistant.send("Remember that I keep bees")
        assistant.backups.make_now()
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(5 << 20))
        refused(
            lambda: assistant.send("A long message. " * 200),
            lambda: assistant.facts.add("The user rows."),
            lambda: assistant.backups.save_to(disk / "copy"),
            assistant.backups.make_now,
            lambda: assistant.backups.restorer().prepare_newest(),
            lambda: assistant.security.set_passphrase("others"),
        )
    with suppress(InglenookError):
        profile.unlock("words").close()
    (disk / "filler").unlink()
    profile.unlock("words").close()
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    refused(lambda: profile.unlock("words"), lambda: Profile(disk / "new").create("words"))
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)
    with profile.unlock("words") as assistant:
        assert ([fact.text for fact in assistant.facts.listed()], assistant.faults()) == (["The user keeps bees."], [])
        assert assistant.backups.restorer().prepare_newest().chats == assistant.chats.count() == 1
    print("nothing lost")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
