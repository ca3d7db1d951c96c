"""Puts the layers together so that they and the room for the reply always fit the context."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Protocol

from inglenook.engine.interface import Turn
from inglenook.errors import InglenookError
from inglenook.memory.facts.doubts import dated_where_doubted
from inglenook.memory.prompt.abstention import Known
from inglenook.memory.prompt.budgets import Budgets
from inglenook.memory.prompt.hints import Hint, hint_for
from inglenook.memory.prompt.layers.message import Enclosure, message_layer
from inglenook.memory.prompt.layers.recap import readable_recap, recap_layer
from inglenook.memory.prompt.layers.reminder import reminder
from inglenook.memory.prompt.layers.session import SessionField
from inglenook.memory.prompt.layers.window import Exchange, exchanges_to, window_start
from inglenook.memory.prompt.newest_word import newest_word
from inglenook.memory.prompt.stable import Stable, StableLayers
from inglenook.memory.recall import Answer, Query, Recall, Recalled, Scores
from inglenook.memory.relevant_facts.choosing import RelevantFacts
from inglenook.memory.relevant_facts.drafts import SteadyChooser
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.vault.records import Fact, PromptRecord
from inglenook.vault.scope import GENERAL, Scope
from inglenook.vault.settings import Settings
from inglenook.vault.snapshot_layouts import Layout
from inglenook.vault.vault import Vault

_NOT_IN_TEMPORARY_CHATS = frozenset({"facts", "summaries", "recall", "usage"})
_NOTHING = Recalled("", ())
_NONE_RELEVANT = RelevantFacts()
_LASTING = ("system", "instructions", "facts", "summaries")
# Room for a message this long is kept, so that the window moves between turns and not while one is typed.
_USUAL_MESSAGE = 128
_QUICKLY_READ = 1024


class Measure(Protocol):
    """A model's vocabulary and chat template."""

    def count(self, text: str) -> int: ...

    def count_turns(self, turns: Sequence[Turn]) -> int: ...


class MessageTooLong(InglenookError):
    """The message does not fit the model's context."""

    def __init__(self, tokens: int, room: int) -> None:
        share = max(room, 0) * 100 // max(tokens, 1)
        super().__init__(
            f"This message is too long: the model can read about {share}% of it at once. "
            "Shorten it, or send it as a document, which is read in parts."
        )
        self.tokens, self.room = tokens, room


@dataclass(frozen=True)
class Outgoing:
    """A message about to be answered, under `parent_id` in a chat that `home` holds.

    `notes` stand in for recall. `reserve` is the room for the reply if more than the usual is wanted, and `margin` is
    room to leave unused. `worked` is a tool's result, which stands right before the message's words.
    """

    home: Vault
    text: str
    stamp: str
    chat_id: int | None = None
    parent_id: int | None = None
    temporary: bool = False
    enclosures: Sequence[Enclosure] = ()
    notes: Recalled | None = None
    reserve: int = 0
    margin: int = 0
    worked: str = ""
    project_id: int | None = None


@dataclass(frozen=True)
class Layer:
    name: str
    tokens: int
    text: str


@dataclass(frozen=True)
class Prompt:
    """The window layer's text is empty here, because only the chat template can join its turns.

    `stable` says where in the first turn's text the facts end, and the summaries. Of the `reserve` for the reply,
    `thinking` tokens are for its reasoning.
    """

    turns: tuple[Turn, ...]
    layers: tuple[Layer, ...]
    tokens: int
    reserve: int
    generation: int
    record: PromptRecord
    overflowed: bool
    stable: tuple[int, ...] = ()
    scope: Scope = GENERAL
    thinking: int = 0
    relevant: RelevantFacts = _NONE_RELEVANT
    answer: Answer | None = None

    @property
    def recall(self) -> str:
        return self._text("recall")

    def with_recall(self, text: str) -> "Prompt":
        """For reading ahead: its counts are no longer right."""
        layers = tuple(replace(layer, text=text) if layer.name == "recall" else layer for layer in self.layers)
        last = Turn("user", _joined({"recall": text, "message": self._text("message")}, "recall", "message"))
        return replace(self, turns=(*self.turns[:-1], last), layers=layers)

    def _text(self, name: str) -> str:
        return next(layer.text for layer in self.layers if layer.name == name)


class Assembler:
    def __init__(
        self,
        vault: Vault,
        measure: Measure,
        limit: int,
        session: Callable[[Settings, bool], list[SessionField]],
        recall_in: Callable[[Vault], Recall],
        thinking_room: int = 0,
        tagger: Tagger | None = None,
        idle_time_comes: Callable[[], bool] = lambda: False,
    ) -> None:
        self._thinking_room, self._steady = thinking_room, SteadyChooser(tagger or Tagger(lambda: None))
        self._vault, self._measure, self._recall_in = vault, measure, recall_in
        self._recalling = threading.Lock()
        self.limit = limit
        self.budgets = Budgets.for_context(limit)
        self.stable = StableLayers(vault, self.budgets, measure.count, session, idle_time_comes)
        one = [Turn("system", "a"), Turn("user", "a")]
        three = [*one, Turn("assistant", "a"), Turn("user", "a")]
        self._overhead = max(0, -(-(measure.count_turns(three) - measure.count_turns(one)) // 2) - measure.count("a"))

    def assemble(self, outgoing: Outgoing, recall: bool = True) -> Prompt:
        """Raises `MessageTooLong`. With `recall` off it is quick, and the same up to the last turn."""
        while True:
            # Send waits for the lookup of its draft that is under way, and then finds the models' answers kept.
            with self._recalling if recall else nullcontext():
                prompt = self._assemble(outgoing, recall)
            # Another thread or process may have forgotten something meanwhile.
            if prompt.generation == self._vault.counters.generation:
                return prompt

    def room_beside(self, outgoing: Outgoing) -> int:
        """The tokens that the stable layers, this message and the reply leave free. Raises `MessageTooLong`."""
        prompt = self._assemble(outgoing, recall=False, alone=True)
        return self.limit - prompt.reserve - prompt.tokens

    def lasting_layers(self, scope: Scope = GENERAL, tidy: bool = False) -> tuple[str, tuple[int, ...], Layout]:
        """What a new chat's prompt begins with, up to the session layer; its `Prompt.stable`; and its layout."""
        settings = self._vault.settings.get()
        stable = self.stable.for_snapshot(settings, self._facts(settings.layers_off, scope), time.time(), scope, tidy)
        return _joined(stable.texts, *_LASTING), _stable_ends(stable.texts), stable.layout

    def drop_caches(self) -> None:
        self.stable.thaw()
        self._steady.clear()

    def refreeze(self, outgoing: Outgoing) -> bool:
        """Have the facts that ride with the message join their layer, unless much would have to be read again."""
        prompt = self.assemble(outgoing, recall=False)
        if not (outgoing.chat_id and prompt.recall):
            return False
        is_cheap = prompt.overflowed or prompt.record.tokens["window"] <= _QUICKLY_READ
        is_outdated = any(fact.status != "active" for fact in self._vault.facts.several(prompt.record.fact_ids))
        if is_cheap or is_outdated:
            self.stable.thaw(outgoing.chat_id)
        return is_cheap or is_outdated

    def _facts(self, off: frozenset[str], scope: Scope) -> list[Fact]:
        return [] if "facts" in off else dated_where_doubted(self._vault, self._vault.facts.in_force(scope))

    def _assemble(self, outgoing: Outgoing, recall: bool, alone: bool = False) -> Prompt:
        generation, now, count = self._vault.counters.generation, time.time(), self._measure.count
        settings = self._vault.settings.get()
        off = settings.layers_off | (_NOT_IN_TEMPORARY_CHATS if outgoing.temporary else frozenset())
        scope = self._vault.projects.scope(outgoing.project_id)
        facts = self._facts(off, scope)
        stable = self.stable.for_chat(outgoing.chat_id, settings, off, facts, now, scope, outgoing.parent_id)
        thinking = self._thinking_room if settings.think else 0
        reserve = min(max(self.budgets.reply, outgoing.reserve), self.limit // 2) + thinking
        ceiling = self.limit - reserve - outgoing.margin

        message = message_layer(outgoing.worked + outgoing.text, outgoing.enclosures)
        texts = {**stable.texts, "recap": "", "window": "", "recall": "", "message": message}
        needed = count(message)
        room = ceiling - self._measure.count_turns(_turns({**texts, "message": "a"}, []))
        if needed > room:
            raise MessageTooLong(needed, room)

        history = [] if alone or "window" in off else self._history(outgoing)
        latest = history[-1].tokens if history and needed + history[-1].tokens <= room else 0
        # Room for recall is set aside whether or not it is used, so that recall never moves the window's start.
        for_recall = min(self._recall_allowance(outgoing, off), room - needed - (0 if outgoing.notes else latest))
        start = _start(history, needed, room - for_recall, latest)
        if start and outgoing.chat_id and "recap" not in off:
            for_recap = max(0, min(self.budgets.recap, room - needed - for_recall - latest))
            start = _start(history, needed, room - for_recall - for_recap, latest)
            texts["recap"] = self._recap(outgoing, for_recap - 2)
        window = history[start:]
        first_id = window[0].first_id if window else (outgoing.parent_id + 1 if outgoing.parent_id else None)

        # A fact from this chat needs no repeating while the window holds the whole chat, unless the layer disagrees.
        new = [each for each in facts if each.id not in stable.known and (start or each.chat_id != outgoing.chat_id)]
        successors = [fact for fact in self.stable.successors(stable, facts) if fact]
        relevant = self._relevant(outgoing, history, facts) if recall else _NONE_RELEVANT
        for_facts = min(self.budgets.new_facts, for_recall - 2)
        riding = reminder([*successors, *new, *relevant.facts], for_facts, count, now)
        recalled = outgoing.notes or _NOTHING
        if recall and not outgoing.notes:
            previous = next((turn.text for each in history[::-1] for turn in each.turns if turn.role == "user"), "")
            left = max(self.budgets.recall - (count(riding.text) + 2 if riding.text else 0), 0)
            query = Query(
                outgoing.text, now, left, outgoing.chat_id, previous, first_id if start else None, scope=scope
            )
            budget = for_recall - count(riding.text) - 4
            recalled = self._recall(outgoing, query, budget, "recall" in off, _overflow(facts, stable))
        scores = self._recall_in(self._vault).scores
        newest = newest_word(outgoing.text, facts, recalled.statements, _users_turns(history), scores)
        if newest.overtaken in stable.facts.shown:
            riding = reminder([fact for fact in riding.shown if fact != newest.overtaken], for_facts, count, now)
        texts["recall"] = "\n\n".join(filter(None, [riding.text, recalled.text]))

        tokens = self._trim(texts, window, ceiling)
        if set(successors) - set(riding.shown if texts["recall"] else ()):
            # A replaced fact may stand in its layer only beside its successor.
            self.stable.thaw(outgoing.chat_id)
            return self._assemble(outgoing, recall, alone)
        if tokens > ceiling:
            raise MessageTooLong(needed, needed - (tokens - ceiling))
        hint = _hint(outgoing, facts, texts, history, window, recalled, scores, newest.opening) if recall else Hint()
        if hint.line:
            hinted = {**texts, "message": f"{hint.line}\n\n{message}"}
            if (with_hint := self._measure.count_turns(_turns(hinted, window))) <= ceiling:
                texts, tokens = hinted, with_hint
        # Late facts are told of with the others, though they stand after the summaries.
        told = texts | {"facts": _joined(texts, "facts", "late")}
        del told["late"]
        sizes = {name: count(text) for name, text in told.items()} | {"window": sum(each.tokens for each in window)}
        record = PromptRecord(
            limit=self.limit,
            tokens=sizes,
            fact_ids=tuple(dict.fromkeys(fact.id for fact in (*stable.facts.shown, *riding.shown))),
            summary_chat_ids=stable.summaries.chat_ids,
            window_start_id=window[0].first_id if window else None,
            recalled=recalled.references if texts["recall"] else (),
        )
        layers = tuple(Layer(name, sizes[name], text) for name, text in told.items())
        turns, overflowed = _turns(texts, window), len(window) < len(history)
        ends = _stable_ends(texts)
        return Prompt(
            turns, layers, tokens, reserve, generation, record, overflowed, ends, scope, thinking, relevant, hint.answer
        )

    def _relevant(self, outgoing: Outgoing, history: Sequence[Exchange], facts: Sequence[Fact]) -> RelevantFacts:
        return self._steady.on(outgoing.text, _users_turns(history), facts)

    def _history(self, outgoing: Outgoing) -> list[Exchange]:
        if outgoing.chat_id is None:
            return []
        return exchanges_to(outgoing.home, outgoing.chat_id, outgoing.parent_id, self._measure.count, self._overhead)

    def _recap(self, outgoing: Outgoing, budget: int) -> str:
        recap = outgoing.home.digests.recap(outgoing.chat_id or 0)
        # When an earlier message is edited or answered again, the recap may tell of turns that come after it.
        if recap and recap.through_id > (outgoing.parent_id or 0):
            return ""
        return recap_layer(readable_recap(outgoing.home, recap), budget, self._measure.count)

    def _recall_allowance(self, outgoing: Outgoing, off: frozenset[str]) -> int:
        memory = 0 if "recall" in off else self.budgets.recall
        return self.budgets.new_facts + (self.budgets.documents if self._has_files(outgoing) else memory)

    def _has_files(self, outgoing: Outgoing) -> bool:
        return _has_documents(outgoing) or bool(self._vault.projects.files(outgoing.project_id))

    def _recall(self, outgoing: Outgoing, query: Query, budget: int, off: bool, overflow: list[Fact]) -> Recalled:
        if budget <= 0:
            return _NOTHING
        query = replace(
            query,
            budget=min(budget, query.budget),
            document_budget=min(budget, self.budgets.documents),
            own_chat_only=off,
            overflow_facts=() if off else overflow,
        )
        if outgoing.home is not self._vault:
            # A chat that is not saved has its documents in memory, apart from the vault's index.
            alone = replace(query, overflow_facts=(), other_chats=False)
            own = self._recall_in(outgoing.home).lookup(alone, self._measure.count)
            if own.text or (off and not outgoing.project_id):
                return own
            query = replace(query, chat_id=None, window_start_id=None)
        return self._recall_in(self._vault).lookup(query, self._measure.count)

    def _trim(self, texts: dict[str, str], window: list[Exchange], ceiling: int) -> int:
        """Counts of parts do not add up exactly, so count the whole and shed what is least needed until it fits."""
        while (tokens := self._measure.count_turns(_turns(texts, window))) > ceiling:
            if len(window) <= 1 and (texts["recap"] or texts["recall"]):
                texts["recap" if texts["recap"] else "recall"] = ""
            elif window:
                del window[0]
            else:
                break
        return tokens


def _users_turns(exchanges: Sequence[Exchange]) -> list[str]:
    return [turn.text for each in exchanges for turn in each.turns if turn.role == "user"]


def _overflow(facts: Sequence[Fact], stable: Stable) -> list[Fact]:
    left_out = stable.known - {fact.id for fact in stable.facts.shown}
    return [fact for fact in facts if fact.id in left_out]


def _has_documents(outgoing: Outgoing) -> bool:
    return bool(outgoing.enclosures or (outgoing.chat_id and outgoing.home.attachments.in_chat(outgoing.chat_id)))


def _hint(
    outgoing: Outgoing,
    facts: list[Fact],
    texts: dict[str, str],
    history: list[Exchange],
    window: list[Exchange],
    recalled: Recalled,
    scores: Scores,
    newest: Answer | None,
) -> Hint:
    """For the new message only, such as that nothing known answers it."""
    if outgoing.notes or outgoing.worked or _has_documents(outgoing):
        return Hint()
    said = (turn.text for each in window for turn in each.turns)
    told = "\n".join([_joined(texts, "instructions", "summaries", "recap"), *said])
    return hint_for(outgoing.text, Known([fact.text for fact in facts], told, bool(history), recalled), scores, newest)


def _start(history: Sequence[Exchange], needed: int, room: int, latest: int) -> int:
    return window_start(history, max(needed, min(_USUAL_MESSAGE, room // 8, room - latest)), room)


def _stable_ends(texts: dict[str, str]) -> tuple[int, ...]:
    return len(_joined(texts, *_LASTING[:-1])), len(_joined(texts, *_LASTING))


def _joined(texts: dict[str, str], *names: str) -> str:
    return "\n\n".join(texts[name] for name in names if texts[name])


def _turns(texts: dict[str, str], window: Sequence[Exchange]) -> tuple[Turn, ...]:
    return (
        Turn("system", _joined(texts, *_LASTING, "late", "session", "recap")),
        *(turn for exchange in window for turn in exchange.turns),
        Turn("user", _joined(texts, "recall", "message")),
    )
