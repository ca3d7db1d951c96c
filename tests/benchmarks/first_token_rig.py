"""The app and its peer side by side: both are given the same token ids, in the same order."""

import os
import shutil
import sys
import threading
import time
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path

import psutil

from inglenook.assistant import Options, Profile, Work
from inglenook.engine.client import ProcessEngine
from inglenook.engine.interface import Priority, Turn
from tests.benchmarks import first_token_texts as texts

PASSPHRASE = "a benchmark's own vault"
SECONDS_A_TOKEN = 0.2
REPLY_TOKENS = 8
LEAST_MEMORY = 1200


class Rig:
    """Learning runs only where a case asks for it, so that it neither changes the prompts nor slows the peer."""

    def __init__(self, folder, peer, context):
        self.peer, self.context = peer, context
        self.assistant = self.request = None
        self._sent_at = self.first_token = 0.0
        self.peak_bytes, self.watching = 0, True
        self._home, self._prepared = Path(folder, "home"), Path(folder, "prepared")
        os.environ["INGLENOOK_HOME"] = str(self._home)
        os.environ["INGLENOOK_PASSPHRASE"] = PASSPHRASE
        self._keep_requests()
        threading.Thread(target=self._watch_memory, daemon=True).start()

    @property
    def vault(self):
        return self.assistant._parts.vault

    @property
    def model(self):
        return self.assistant._parts.router.local_model()

    def prepare(self):
        """Make the vault that every restart begins from. Returns its memory in tokens, and its snapshot's size."""
        self.assistant, _ = Profile().create(PASSPHRASE)
        self.assistant.change_settings(context_size=self.context)
        texts.fill_memory(self.assistant, self.vault, self.model.count)
        self.assistant.learning.run(only="index")
        self.idle()
        tokens = self.model.count(self.assistant._parts.assemblers.for_project(None).lasting_layers()[0])
        if tokens < LEAST_MEMORY:
            sys.exit(f"The memory has only {tokens} tokens. Use a larger context.")
        self.close()
        shutil.copytree(self._home, self._prepared)
        return tokens, sum(path.stat().st_size for path in self._home.rglob("snapshot-*"))

    def reset(self):
        self.close()
        shutil.rmtree(self._home)
        shutil.copytree(self._prepared, self._home)

    def restart(self):
        """The model is loaded, and nothing has been read."""
        self.reset()
        self.assistant = Profile().unlock()
        self.model.engine.load()
        self.model.count("The composer's meter has counted before anything can be sent.")
        self.assistant._warmer.enabled = True

    def close(self):
        if self.assistant:
            self.assistant.close()
        self.assistant = None

    def open(self, chat_id):
        """Open a chat and let it be read ahead. Returns its turns, ending with an empty one."""
        self.assistant.open_chat(chat_id)
        self.settle()
        return [*self.prompt().turns[:-1], Turn("user", "")]

    def prompt(self):
        upcoming = self.assistant._parts.upcoming
        return upcoming.prompt(upcoming.in_open_chat())

    def settle(self):
        while self.assistant._warmer.busy:
            time.sleep(0.02)

    def idle(self):
        self.settle()
        self.assistant._parts.prefetcher.tidy(Work())
        self.settle()

    def message(self, tokens=60):
        return texts.message(tokens, self.model.count)

    def key_gaps(self, text):
        """The seconds before each key, and before Send."""
        return [self.model.count(text) * SECONDS_A_TOKEN / len(text)] * len(text) + [SECONDS_A_TOKEN]

    def send(self, text, chat_id=None, typed=False, most=REPLY_TOKENS, project_id=None):
        """Returns the reply, and how long after Send each piece came."""
        if typed:
            *keys, due = accumulate(self.key_gaps(text), initial=time.perf_counter())
            for length, at in enumerate(keys[1:], 1):
                time.sleep(max(0, at - time.perf_counter()))
                self.assistant.typing(text[:length])
            time.sleep(max(0, due - time.perf_counter()))
        arrivals, started = [], time.perf_counter()
        self._sent_at, self.first_token = started, 0.0
        options = Options(most, 0, on_piece=lambda _: arrivals.append(time.perf_counter() - started))
        reply = self.assistant.send(text, chat_id, project_id=project_id, options=options)
        print(f"Read {reply.prompt_tokens - reply.reused_tokens} of {reply.prompt_tokens} tokens", file=sys.stderr)
        return reply, arrivals or [time.perf_counter() - started]

    def race(self, text, chat_id=None, typed=False, recalls=False):
        """One message to both. Returns our wait, the peer's, and the chat. The peer is left holding our reply."""
        reply, arrivals = self.send(text, chat_id, typed)
        if bool(self.assistant.given_to(reply.message.id).recalled) != recalls:
            sys.exit(f"Recall was {'not ' * recalls}used for: {text}")
        theirs = self.ask_peer(self.request.turns, expected=reply.prompt_tokens)[0]
        if chat_id:
            self.prime([*self.request.turns, Turn("assistant", reply.text), Turn("user", "")])
        return arrivals[0], theirs, reply.chat_id

    def ask_peer(self, turns, most=1, expected=None):
        tokens = self.peer.tokenize(self.model.render(turns))
        if expected not in (None, len(tokens)):
            sys.exit(f"The peer made {len(tokens)} tokens of a prompt of {expected}.")
        with self._suspended():
            return self.peer.complete(tokens, most)

    def prime(self, turns):
        """Untimed: as if the peer had held this conversation itself."""
        self.ask_peer(turns)

    @contextmanager
    def _suspended(self):
        """Our read-ahead neither takes the peer's cores nor gains time while the peer runs."""
        engine = psutil.Process(self.model.engine.pid)
        engine.suspend()
        try:
            yield
        finally:
            engine.resume()

    def _keep_requests(self):
        generate = ProcessEngine.generate

        def keeping(engine, request, on_piece=None, work=None):
            def timed(piece):
                self.first_token = self.first_token or time.perf_counter() - self._sent_at
                on_piece(piece)

            if request.priority == Priority.CHAT:
                self.request = request
            return generate(engine, request, on_piece and timed, work)

        ProcessEngine.generate = keeping

    def _watch_memory(self):
        app = psutil.Process()
        while self.watching:
            time.sleep(0.5)
            with suppress(psutil.Error):
                engines = [child for child in app.children() if "inglenook.engine.child" in child.cmdline()]
                self.peak_bytes = max(self.peak_bytes, sum(each.memory_info().rss for each in [app, *engines]))
