"""Sends a marker through every feature with the real models: python -m tests.safety.journey EXPORTS_FOLDER

The disk is searched after every step, so a file that is written and later removed counts too.
"""

import subprocess
import sys
from pathlib import Path

from inglenook.assistant import File, Options, Profile, new_profile_folder
from inglenook.process_privacy import keep_private
from tests.transfer.exports import remembering, zipped

MARKER = "Vexillomorph"
BRIEF = Options(max_tokens=4)


def steps(outside):
    profile = Profile()
    assistant, _ = profile.create(f"{MARKER} passphrase")
    assistant.start()
    yield assistant.change_settings(instructions=f"Call me {MARKER}.")
    reply = assistant.send(f"I keep a ferret called {MARKER}. Is that wise?", options=BRIEF)
    yield assistant.chats.save_draft(reply.chat_id, MARKER), assistant.chats.rename(reply.chat_id, MARKER)
    yield assistant.typing(MARKER), assistant.chats.rate(reply.message.id, 1, MARKER)
    yield assistant.edit(reply.message.parent_id, f"Is {MARKER} a good name?", BRIEF)
    yield assistant.send(f"Remember that my kayak is called {MARKER}")
    notes = File.from_bytes(f"{MARKER}.txt", f"Notes on {MARKER}".encode())
    yield assistant.send(f"Read this, {MARKER}", files=[notes], temporary=True, options=BRIEF)
    yield assistant.send("Read this", files=[notes], options=BRIEF)
    inner = zipped({"conversations.json": [remembering("old", f"Likes {MARKER}.")]})
    (outside / "in.zip").write_bytes(zipped({"Conversations.zip": inner}))
    yield assistant.transfer.import_from(outside / "in.zip")
    yield assistant.learning.run("index"), assistant.learning.run("facts", backlog=False)
    assert not assistant.learning.queue().needs_reader
    assert assistant.chats.search(MARKER)
    yield assistant.transfer.export_to(outside / "out.zip")
    backup = assistant.backups.save_to(Path.home())
    yield assistant.backups.make_now()
    yield assistant.lock()
    assistant = profile.unlock(f"{MARKER} passphrase")
    yield assistant.facts.forget(fact.id for fact in assistant.facts.listed())
    ready = assistant.backups.restorer().prepare(backup)
    yield assistant.close()
    yield profile.open(ready.finish()).close()
    with Profile(new_profile_folder("Work")).create("another")[0] as other:
        assert MARKER not in other.context("What is my kayak called?").prompt


def searched_elsewhere():
    """Closing a handle on a database drops the process's locks on it, so another process does the reading."""
    return subprocess.run([sys.executable, "-m", "tests.safety.search", Path.home(), MARKER]).returncode == 0


if __name__ == "__main__":
    keep_private()
    for number, _ in enumerate(steps(Path(sys.argv[1]))):
        assert searched_elsewhere(), f"after step {number}"
    print("nothing leaked")
