"""Plays day.toml to the real assistant, and notes what each message had to wait for."""

import math
import os
import random
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from inglenook.assistant import Profile
from inglenook.assistant.background.scheduler import IDLE_SECONDS
from inglenook.assistant.chat.replying import ReplyWriter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import Turn
from inglenook.memory.reading.reader import Outline
from inglenook.vault.learning import LearningStore
from inglenook.vault.records import NewFact
from tests.benchmarks.first_token_rig import PASSPHRASE, Rig
from tests.benchmarks.laptop import Meter
from tests.support import ScriptedReader, add_chat

DAY = tomllib.loads(Path(__file__).with_name("day.toml").read_text(encoding="utf-8"))
READING_SECONDS, AWAY_SECONDS = 8, 3 * IDLE_SECONDS
# A brisk typist, at 60 words a minute. The gaps between keys are log-normal, and Send is one more key.
SECONDS_A_KEY, KEY_SPREAD = 0.2, 0.5
_QUIET_SECONDS = 3


@dataclass(frozen=True)
class Sent:
    """`layer` is where the cache ran out, and `beyond` what was left to read besides the message and its recall.

    `wait` is for the model's first token. That is `shown` later if it could be the start of a false claim.
    """

    step: dict
    events: list[str]
    tokens: int
    left: int
    beyond: int
    layer: str
    wait: float
    shown: float
    tokens_per_second: float
    prompt: str
    answered: str


class ScriptedLearning(Runtime):
    def __init__(self):
        super().__init__()
        self._script = ScriptedReader(outlines={said: Outline(*digest) for said, *digest in DAY["earlier"]})
        for step in DAY["messages"]:
            if "learns" in step:
                self._script.learns(step["text"], step["learns"], ends=step.get("ends"))
            if "digest" in step:
                self._script.outlines[step["text"]] = Outline(*step["digest"])

    def reader(self):
        return self._script


class TimedDay(Rig):
    """As it would really go: keys and pauses take their time, and the app works in the background as it sees fit."""

    reply_tokens, types = 48, True

    def __init__(self, folder, context, runtime):
        super().__init__(folder, None, context)
        self._runtime, self._chats, self._open, self._prompt = runtime, {}, None, None
        self._ahead = DAY["starts"].timestamp() - time.time()

    def replay(self, most=None):
        clock, begin = time.time, ReplyWriter._begin

        def keeping(writer, prompt):
            self._prompt = prompt
            begin(writer, prompt)

        with patch("time.time", lambda: clock() + self._ahead), patch.object(ReplyWriter, "_begin", keeping):
            self._remember_the_past()
            for step in DAY["messages"][:most]:
                yield self._play(step)

    def reopen(self, stays_open=True):
        """Waits are timed with the model loaded, as the peer's are."""
        self.close()
        self.assistant, self._open = Profile(runtime=self._runtime()).unlock(), None
        self.model.engine.load()
        if stays_open:
            self._start()

    def _start(self):
        self.assistant.start()

    def key_gaps(self, text):
        chance, middle = random.Random(text), math.log(SECONDS_A_KEY) - KEY_SPREAD**2 / 2
        return [chance.lognormvariate(middle, KEY_SPREAD) for _ in range(len(text) + 1)]

    def _pause(self, idle):
        """Of a long pause, the time in which the app does nothing is skipped."""
        if not idle:
            time.sleep(READING_SECONDS)
            return
        self._wait_for_quiet(IDLE_SECONDS - READING_SECONDS)
        self.assistant._parts.activity.last_active = 0.0
        self.assistant._parts.events.wake()
        self._wait_for_quiet(AWAY_SECONDS - IDLE_SECONDS)

    def _wait_for_quiet(self, most):
        Meter(os.getpid()).watch_until_quiet(_QUIET_SECONDS, most)

    def _remember_the_past(self):
        self.assistant, _ = Profile(runtime=ScriptedLearning()).create(PASSPHRASE)
        settings = {name: DAY[name] for name in ("about_user", "instructions")}
        self.assistant.change_settings(context_size=self.context, **settings)
        facts = [(text.format(word), None) for text, words in DAY["facts"].items() for word in words]
        for name, project in DAY["projects"].items():
            project_id = self.assistant.projects.add(name, instructions=project["instructions"]).id
            facts += [(text, project_id) for text in project["facts"]]
        with self.vault.db.transaction():
            for text, project_id in facts:
                fact = self.vault.facts.add(NewFact(text, "hand", project_id=project_id))
                LearningStore(self.vault.db).mark_sorted(fact.id)
            for days, (said, *_) in enumerate(DAY["earlier"], -len(DAY["earlier"])):
                add_chat(self.vault, said, "Certainly.", when=time.time() + days * 86400)
        self.assistant.learning.run()
        self.reopen()

    def _play(self, step):
        events = [name for name in ("forget", "idle", "restart", "days", "project", "ask") if name in step]
        if "forget" in step:
            facts = self.assistant.facts
            facts.forget([fact.id for fact in facts.listed("active") if step["forget"] in fact.text])
        if "idle" in step:
            self._pause(idle=True)
        if "restart" in step or "ask" in step:
            self.reopen(stays_open="ask" not in step)
        self._ahead += 86400 * step.get("days", 0)
        chat_id = self._chats.get(step["chat"])
        project_id = self.assistant.projects.named(step["project"]).id if "project" in step else None
        if self._open != step["chat"]:
            events.append("return" if chat_id else "new chat")
            self.assistant.open_chat(chat_id, project_id=project_id)
        typed = self.types and "at_once" not in step
        reply, arrivals = self.send(step["text"], chat_id, typed, self.reply_tokens, project_id=project_id)
        self._open, self._chats[step["chat"]] = step["chat"], reply.chat_id
        sent = self._noted(step, events, reply, arrivals[0])
        if "ask" not in step:
            self._pause(idle=False)
        return sent

    def _noted(self, step, events, reply, shown):
        turns, sizes = self._prompt.turns, self._prompt.record.tokens
        left = reply.prompt_tokens - reply.reused_tokens
        return Sent(
            step,
            events + ["recall"] * bool(self._prompt.record.recalled),
            reply.prompt_tokens,
            left,
            max(0, left - sizes["message"] - sizes["recall"]),
            self._layer_at(reply.reused_tokens) if reply.prompt_tokens else "no model",
            self.first_token or shown,
            shown,
            reply.message.tokens_per_second,
            self.model.render(turns),
            self.model.render([*turns, Turn("assistant", reply.text), Turn("user", "")]),
        )

    def _layer_at(self, position):
        """Counted back from the prompt's end, by taking its layers off one at a time."""
        turns, texts = self._prompt.turns, {layer.name: layer.text for layer in self._prompt.layers}
        empty, count = Turn("user", ""), self.model.count_turns
        opening = count([turns[0], empty]) - self.model.count(turns[0].text)
        closing = count([turns[0], empty, Turn("assistant", ""), empty]) - count([turns[0], empty])
        end = opening - closing
        for name in ("system", "instructions", "facts", "summaries", "session", "recap"):
            end += self.model.count(f"{texts[name]}\n") if texts[name] else 0
            if position < end:
                return name
        if len(turns) > 2 and position < count([*turns[:-1], empty]) - closing:
            return "window"
        return "recall" if texts["recall"] else "message"


class CountedDay(TimedDay):
    """No clock decides anything: the app works only after a reply and when idle, and then until it has finished.

    So nothing is read ahead on opening a chat or while typing, and a count is all that those would have to hide.
    """

    reply_tokens, types = 12, False

    def _start(self):
        self.assistant.expect_answers()
        self.assistant._parts.activity.learns_in_background = True

    def _pause(self, idle):
        warmer = self.assistant._warmer
        activity = self.assistant._parts.activity
        activity.last_active, activity.last_input = 0.0 if idle else time.monotonic() + 3600, 0.0
        warmer.enabled = True
        warmer.warm()
        self.settle()
        while self.assistant._parts.scheduler._step():
            self.settle()
        for _ in range(2):  # Reading the open chat again holds up the rest.
            self.settle()
            self.assistant._parts.scheduler._step()
        self.settle()
        warmer.enabled = False
