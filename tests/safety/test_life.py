"""Whatever is done in whatever order: what was kept is there, and what was forgotten reaches no prompt."""

import itertools
import os
import shutil
import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.conftest import PASSPHRASE
from tests.safety.conftest import Owner
from tests.support import prompt_text
from tests.transfer.exports import conversation, saved

picks = st.integers(0, 20)


def pick(items, number):
    return list(items)[number % len(items)]


class Life(RuleBasedStateMachine):
    """`chats` maps a uid to the user's messages on its branch, and `facts` a made-up name to its fact's id."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.owner = Owner(self.folder / "profile")
        self.chats, self.facts, self.gone, self.backups = {}, {}, set(), []
        self.names = ("Z" + "".join(letters) for letters in itertools.product("bdgk", "aeiou", "lmnr", "aeiou", "x"))

    def teardown(self):
        self.assistant.close()
        shutil.rmtree(self.folder)

    @property
    def assistant(self):
        return self.owner.assistant

    def id_of(self, uid):
        return next(chat.id for chat in self.assistant.chats.listed() if chat.uid == uid)

    def say(self, text, uid=None):
        reply = self.assistant.send(text, uid and self.id_of(uid))
        uid = self.assistant.chats.get(reply.chat_id).uid
        self.chats.setdefault(uid, []).append(text)
        return uid

    @rule(number=picks)
    def send(self, number):
        self.say(f"Tell me about {next(self.names)}", pick([None, *self.chats], number))

    @precondition(lambda self: self.chats)
    @rule(number=picks)
    def edit(self, number):
        uid, text = pick(self.chats, number), f"And what of {next(self.names)}?"
        self.assistant.edit(
            [m for m in self.assistant.chats.messages(self.id_of(uid)) if m.role == "user"][-1].id, text
        )
        self.chats[uid][-1] = text

    @rule()
    def remember(self):
        name = next(self.names)
        uid = self.say(f"Remember that I once met {name}")
        self.facts[name] = (self.assistant.facts.listed()[-1].id, uid)

    @precondition(lambda self: self.facts)
    @rule(number=picks)
    def forget(self, number):
        name = pick(self.facts, number)
        self.assistant.facts.forget([self.facts.pop(name)[0]])
        self.gone.add(name)

    @precondition(lambda self: self.chats)
    @rule(number=picks)
    def delete(self, number):
        uid = pick(self.chats, number)
        self.assistant.chats.delete(self.id_of(uid))
        self.gone |= {uid, *(text.rstrip("?").split()[-1] for text in self.chats[uid])}
        self.drop_what_is_gone()

    @rule()
    def bring_in(self):
        uid, text = next(self.names).lower(), f"An old question on {next(self.names)}"
        self.assistant.transfer.import_from(saved(self.folder, [conversation(f"chat-{uid}", text, "An answer")]))
        self.chats[f"chat-{uid}"] = [text]

    @rule()
    def lock(self):
        self.assistant.lock()
        self.owner.assistant = self.owner.profile.unlock(PASSPHRASE)

    @rule()
    def back_up(self):
        path = self.assistant.backups.save_to(self.folder / str(len(self.backups)))
        self.backups.append((path, deepcopy((self.chats, self.facts))))

    @precondition(lambda self: self.backups)
    @rule(number=picks)
    def restore(self, number):
        path, then = pick(self.backups, number)
        self.owner.restore(path)
        self.chats, self.facts = deepcopy(then)
        self.drop_what_is_gone()

    def drop_what_is_gone(self):
        self.chats = {uid: texts for uid, texts in self.chats.items() if uid not in self.gone}
        self.facts = {name: fact for name, fact in self.facts.items() if not self.gone & {name, fact[1]}}

    @invariant()
    def what_was_kept_is_there(self):
        chats = self.assistant.chats
        found = {chat.uid: [m.text for m in chats.messages(chat.id) if m.role == "user"] for chat in chats.listed()}
        assert found == self.chats
        assert {fact.id for fact in self.assistant.facts.listed()} == {fact_id for fact_id, _ in self.facts.values()}

    @invariant()
    def what_is_gone_reaches_no_prompt(self):
        places = [None, *(chat.id for chat in self.assistant.chats.listed())]
        prompts = [self.assistant.context("Whom have I met?", place).prompt for place in places]
        prompts += map(prompt_text, self.owner.engine.requests)
        self.owner.engine.requests.clear()
        assert not [name for name in self.gone for prompt in prompts if name in prompt]


TestLife = Life.TestCase
TestLife.settings = settings(
    max_examples=int(os.environ.get("INGLENOOK_TEST_LIVES", "6")),
    stateful_step_count=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
