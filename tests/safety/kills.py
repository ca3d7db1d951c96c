"""Kills a process in the middle of its work, then checks that all it had reported as saved is there.

Each activity has one vault, which takes kill after kill. The model and the reader are scripted; all else is real.
"""

import itertools
import multiprocessing
import time
from contextlib import closing, suppress
from unittest import mock

from inglenook.assistant import Notice, Options, Profile, WrongSecret
from inglenook.vault import migrations
from inglenook.vault.database import Database
from inglenook.vault.keys import KeyFile
from tests.support import ScriptedEngine, ScriptedRuntime, add_chat
from tests.transfer.exports import conversation, saved

REPLY = " ".join(["word"] * 20)


class _SlowEngine(ScriptedEngine):
    def generate(self, request, on_piece=None, work=None):
        self.replies = [REPLY]
        return super().generate(request, lambda piece: (on_piece and on_piece(piece), time.sleep(0.003)), work)


class Activity:
    """`step` runs in the victim and `tell`s what it has shown as done. `check` gets all that was ever told."""

    def __init__(self, folder):
        self.folder, self.passphrase, self.told = folder, "first", []
        with self.profile().create(self.passphrase)[0] as assistant:
            self.key = assistant._key
            assistant.facts.add("The user was here first.")
            for number in range(40):
                add_chat(assistant._parts.vault, f"Question {number} " * 300, "Answer", do_not_remember=True)

    def profile(self):
        return Profile(self.folder / "profile", ScriptedRuntime(_SlowEngine()))

    def work(self, pipe, run):
        assistant = self.profile().open(self.key)
        pipe.send(("ready",))
        for number in itertools.count():
            assistant = self.step(assistant, f"{run}n{number}", lambda *what: pipe.send(what)) or assistant

    def reopen(self):
        return self.profile().unlock(self.passphrase)

    def verify(self):
        with self.reopen() as assistant:
            assert assistant.faults() == []
            assert assistant.chats.count() >= 40
            facts = {fact.text for fact in assistant.facts.listed()}
            assert facts >= {"The user was here first.", *(text for (text,) in self.said("fact"))}
            self.check(assistant)

    def check(self, assistant):
        """Whatever else this activity promises."""

    def said(self, kind):
        return [each[1:] for each in self.told if each[0] == kind]


class Chatting(Activity):
    def step(self, assistant, name, tell):
        pieces = itertools.count()
        options = Options(
            on_sent=lambda message: tell("sent", message.chat_id, message.text),
            on_piece=lambda _: next(pieces) == 1 and tell("begun", f"Hello {name}"),
        )
        assistant.send(f"Hello {name}", options=options)
        tell("answered", f"Hello {name}")

    def check(self, assistant):
        for chat_id, text in self.said("sent"):
            asked, *replies = assistant.chats.messages(chat_id)
            assert asked.text == text
            assert replies or (text,) not in self.said("begun")
            for reply in replies:
                whole = (reply.text, reply.status) == (REPLY, "complete")
                cut = reply.status == "interrupted" and REPLY.startswith(reply.text)
                assert whole or (cut and (text,) not in self.said("answered"))


class Learning(Activity):
    def step(self, assistant, name, tell):
        def hear(event):
            for fact in event.facts if isinstance(event, Notice) else ():
                tell("fact", fact.text)

        reader = assistant._parts.runtime.scripted_reader
        said = reader.learns(f"I collect stamps from Isle{name}.", f"The user collects stamps from Isle{name}.")
        add_chat(assistant._parts.vault, said, "Good.")
        stop = assistant.subscribe(hear)
        assistant.learning.run()
        stop()
        tell("read", f"The user collects stamps from Isle{name}.")

    def check(self, assistant):
        assert set(self.said("read")) <= set(self.said("fact"))


class Importing(Activity):
    def step(self, assistant, name, tell):
        uids = [f"{name}-{number}" for number in range(30)]
        assistant.transfer.import_from(saved(self.folder, [conversation(uid, *"abcd") for uid in uids]))
        tell("imported", *uids)

    def check(self, assistant):
        chats = {chat.source_id: chat for chat in assistant.chats.listed() if chat.source_id}
        assert chats.keys() >= set(itertools.chain(*self.said("imported")))
        assert {assistant._parts.vault.messages.count(chat.id) for chat in chats.values()} <= {4}


class BackingUp(Activity):
    def step(self, assistant, name, tell):
        assistant.backups.save_to(self.folder / "copy.inglenook")
        tell("saved")
        assistant.backups.make_now()

    def check(self, assistant):
        by_hand = self.folder / "copy.inglenook"
        assert by_hand.exists() or not self.said("saved")
        for path in filter(
            lambda path: path.exists(), [by_hand, *(c.path for c in assistant.backups.state().automatic)]
        ):
            ready = assistant.backups.restorer().prepare(path)
            assert ready.chats == 40
            ready.abandon()


class Restoring(Activity):
    def __init__(self, folder):
        super().__init__(folder)
        with self.reopen() as assistant:
            assistant.facts.add("The user has a secret.")
            assistant.backups.save_to(folder / "copy.inglenook")
            assistant.facts.forget([2])

    def step(self, assistant, name, tell):
        ready = assistant.backups.restorer().prepare(self.folder / "copy.inglenook")
        assistant.close()
        return self.profile().open(ready.finish())

    def check(self, assistant):
        assert len(assistant.facts.listed()) == 1
        assistant.backups.delete_all()


class Migrating(Activity):
    """Real formats would soon run out, so each step invents the next: it replaces one table with another."""

    def formats(self, extra):
        with closing(Database(self.folder / "profile" / "vault.db", self.key)) as db:
            self.format = db.value("PRAGMA user_version") + extra
        script, real = migrations.script, migrations.FORMATS

        def invented(number, part):
            copy = f"CREATE TABLE copy_{number} AS SELECT * FROM messages;\nDROP TABLE IF EXISTS copy_{number - 1};\n"
            return copy if part == "invented" else script(number, part)

        formats = (*real, *[("invented",)] * (self.format - len(real)))
        return mock.patch.multiple(migrations, FORMATS=formats, script=invented)

    def work(self, pipe, run):
        pipe.send(("ready",))
        while True:
            with self.formats(10), self.profile().open(self.key):
                pipe.send(("migrated", self.format))

    def reopen(self):
        with self.formats(0):
            return super().reopen()

    def check(self, assistant):
        assert self.format >= max(self.said("migrated"), default=(0,))[0]
        copies = assistant._parts.vault.db.column("SELECT name FROM sqlite_master WHERE name GLOB 'copy_*'")
        assert copies == ([f"copy_{self.format}"] if self.format > len(migrations.FORMATS) else [])
        assert assistant.backups.state().automatic or not copies


class ChangingPassphrase(Activity):
    def step(self, assistant, name, tell):
        tell("trying", name)
        assistant.security.set_passphrase(name)
        tell("set", name)

    def reopen(self):
        self.passphrase = [(self.passphrase,), *self.said("set")][-1][0]
        trying = [(self.passphrase,), *self.said("trying")][-1][0]
        self.told = []
        with suppress(WrongSecret):
            return super().reopen()
        self.passphrase = trying
        return super().reopen()

    def check(self, assistant):
        assert KeyFile(assistant.folder).ways() == {"passphrase", "recovery"}


ACTIVITIES = (Chatting, Learning, Importing, BackingUp, Restoring, Migrating, ChangingPassphrase)


def victims():
    """A `multiprocessing` context whose processes start with the app imported, where the system can fork."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "inglenook.transfer.importer", "filelock", "tests.conftest"])
    return context


def kill_once(activity, run, delay):
    """Returns how many things the victim had reported."""
    context = victims()
    listening, telling = context.Pipe(duplex=False)
    victim = context.Process(target=activity.work, args=[telling, run])
    victim.start()
    telling.close()
    told = []
    try:
        assert listening.recv() == ("ready",)
        time.sleep(delay)
        assert victim.is_alive(), "it failed by itself"
    finally:
        victim.kill()
        victim.join()
    with listening, suppress(EOFError, OSError):
        while True:
            told.append(listening.recv())
    activity.told += told
    activity.verify()
    return len(told)
