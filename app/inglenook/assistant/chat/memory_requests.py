"""Carries out "remember…" and "forget…". The answer is written by code, so that it is true."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Notice
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.memory.facts import LONGEST_FACT
from inglenook.assistant.memory.updates import MemoryUpdates
from inglenook.assistant.models.router import ModelRouter
from inglenook.errors import InglenookError
from inglenook.memory.facts.comparison import Comparer
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import Saved, as_written, save
from inglenook.memory.forgetting.filter import Filter, Voice
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.forgetting.matching import match_facts
from inglenook.memory.forgetting.mentions import chats_of, with_capitals
from inglenook.memory.forgetting.planning import Plan
from inglenook.memory.forgetting.terms import telling_keys, terms_in
from inglenook.memory.guards.secrets import has_secret
from inglenook.memory.learning.extraction import in_sequence
from inglenook.memory.prompt.layers.summaries import recent_summaries
from inglenook.memory.reading.requests import Command, agrees, parse, pick, replies
from inglenook.memory.reading.rewording import third_person
from inglenook.memory.text.dates import absolute_dates, reads_now
from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.prose import in_first_person
from inglenook.vault.records import Chat, Fact, FactSource, Message, NewFact
from inglenook.vault.scope import Scope
from inglenook.work import Work

_MOST_CHOICES = 6
_MOST_LISTED = 40
_ASKS = re.compile(
    r"^\W*(?:please )?(?:what|who|where|which|how|tell|show|remind|list|sag|zeig|nenn|dis|montre|dime|muestra)\b"
    r"|[?？]$",
    re.IGNORECASE,
)


@dataclass
class Outcome:
    """`said` opens the reply, and the model answers the `rest` of the message, if there is any."""

    said: list[str] = field(default_factory=list)
    rest: str = ""
    notices: list[Notice] = field(default_factory=list)
    choices: tuple[Fact, ...] = ()
    listed: tuple[Fact, ...] = ()
    saved: bool = False
    forgot: bool = False


@dataclass(frozen=True)
class MemoryRequests:
    vaults: Vaults
    activity: Activity
    forgetter: Forgetter
    updates: MemoryUpdates
    router: ModelRouter
    nearest: NearestFacts

    def needs_no_model(self, text: str, parent: Message | None) -> bool:
        commands = parse(text)
        answers = self._answer_to_choice(text, parent) is not None or _answer_to_warning(text, parent) is not None
        return answers or (bool(commands) and not commands[0].rest)

    def asks_about_a_save(self, message: Message) -> bool:
        """A bare question about a fact that this chat saved. A small model answers it by repeating that it did so."""
        if not _ASKS.match(message.text) or len(re.split(r"[,;.!?] +|\n", message.text)) > 1:
            return False
        asked = telling_keys(message.text)
        saved = (fact for fact in self.vaults.saved.facts.only_from(message.chat_id) if fact.status == "active")
        return any(telling_keys(fact.text) & asked for fact in saved)

    def carry_out(self, chat: Chat, message: Message, work: Work) -> Outcome | None:
        """None if the message asks nothing of memory."""
        request = _Request(self, chat, message, work)
        parent = request.home.messages.find(message.parent_id or 0)
        chosen, agreed = self._answer_to_choice(message.text, parent), _answer_to_warning(message.text, parent)
        is_answer = chosen is not None or agreed is not None
        commands = () if is_answer else parse(message.text)
        if not (is_answer or commands):
            return None
        # Marked first, so that background learning never reads a request as a statement.
        request.home.messages.update(message.id, learned=True)
        if chosen is not None:
            request.forget_chosen(chosen)
        elif agreed is not None:
            request.forget_widely(agreed)
        for command in sorted(commands, key=lambda command: command.kind == "remember"):
            request.run(command)
        return request.outcome

    def _answer_to_choice(self, text: str, parent: Message | None) -> tuple[Fact, ...] | None:
        record = self.vaults.home_of(parent.id).messages.prompt(parent.id) if parent else None
        offered = [self.vaults.saved.facts.find(fact_id) for fact_id in record.choices] if record else []
        candidates = [fact for fact in offered if fact]
        # If one has gone since, the numbers no longer mean what the user read.
        return pick(text, candidates) if candidates and len(candidates) == len(offered) else None


def asks_to_confirm(message: Message) -> bool:
    """Whether it is the question that a very wide request gets, and not a model's imitation of it."""
    return message.role == "assistant" and not message.model and replies.asks_if_too_wide(message.text)


def _answer_to_warning(text: str, parent: Message | None) -> bool | None:
    return agrees(text) if parent and asks_to_confirm(parent) else None


def _tells(text: str) -> bool:
    return in_first_person(text) and not _ASKS.search(text)


def _shows(text: str, voice: Voice, fact: Fact) -> bool:
    return bool(Filter.of_terms(terms_in(fact.text)).terms_held(text, voice))


class _Request:
    def __init__(self, requests: MemoryRequests, chat: Chat, message: Message, work: Work) -> None:
        self._vault, self._activity, self._forgetter = requests.vaults.saved, requests.activity, requests.forgetter
        self._updates, self._router, self._nearest = requests.updates, requests.router, requests.nearest
        self._chat, self._message, self._work = chat, message, work
        self.home = requests.vaults.home_of(chat.id)
        self.outcome = Outcome()
        self._scope = self._vault.projects.scope(chat.project_id)
        earlier = self.home.messages.branch(chat.id, 6, before=message.id)
        self._previous = next((each for each in reversed(earlier) if each.role == "user"), None)
        self._last_reply = earlier[-1] if earlier and earlier[-1].role == "assistant" else None

    def run(self, command: Command) -> None:
        self.outcome.rest = command.rest
        off = "facts" in self._vault.settings.get().layers_off
        if self._chat.mode == "temporary":
            self._say(replies.not_in_temporary_chat(command.language))
        elif command.kind == "forget":
            self._forget(command)
        elif command.kind == "forget_all":
            self._say(replies.use_wipe(command.language))
        elif off:
            self._say(replies.memory_off(command.language))
        elif command.kind == "list":
            self._list(command.language)
        else:
            self._remember(command)

    def forget_chosen(self, facts: tuple[Fact, ...]) -> None:
        language = language_of(self._previous.text if self._previous else self._message.text)
        if facts:
            self._forget_now(self._plan(facts, answering=True), language)
        else:
            self._say(replies.kept_all(language))

    def forget_widely(self, agreed: bool) -> None:
        for command in parse(self._previous.text) if self._previous else ():
            if command.kind == "forget":
                self._forget(command, agreed=True) if agreed else self._say(replies.kept_all(command.language))

    def _say(self, text: str) -> None:
        self.outcome.said.append(text)

    def _list(self, language: str) -> None:
        facts = self._vault.facts.in_force(self._scope)
        weightiest = sorted(facts, key=lambda fact: (fact.pinned, fact.weight, fact.id))[-_MOST_LISTED:]
        self.outcome.listed = tuple(sorted(weightiest, key=lambda fact: fact.id))
        off = "summaries" in self._vault.settings.get().layers_off
        chats = 0 if off else len(recent_summaries(self._vault, self._chat.id, self._scope))
        texts = [reads_now(fact, self._message.created) for fact in self.outcome.listed]
        self._say(replies.known(texts, len(facts) - len(texts), chats, language))

    def _remember(self, command: Command) -> None:
        if any(fact.status == "superseded" for fact in self._vault.facts.said_in(self._message.id)):
            # Answering an old request again must not put it above what the user has said since.
            self.outcome.rest = self._message.text
            return
        source, told = self._message, list(zip(command.statements, command.quotes, strict=False))
        previous = self._previous
        if command.refers_back and previous and not previous.withheld and not previous.text.endswith("?"):
            source, told = previous, [(third_person(previous.text), previous.text)]
        told = [(statement, quote) for statement, quote in told if 0 < len(statement) <= LONGEST_FACT]
        allowed = [
            (statement, quote) for statement, quote in told if not has_secret(statement) and not has_secret(quote)
        ]
        kept = [self._keep(statement, quote, source) for statement, quote in allowed]
        self.outcome.saved = bool(kept)
        self.outcome.notices += self._updates.announce_saved(
            kept, [old for each in kept for old in each.doubted], self._chat.id
        )
        if new := [each.fact.text for each in kept if each.outcome != "repeated"]:
            self._say(replies.saved(new, command.language))
        if known := [each.fact.text for each in kept if each.outcome == "repeated"]:
            self._say(replies.already_known(known, command.language))
        self.outcome.listed = tuple(each.fact for each in kept)
        if len(allowed) < len(told):
            self._say(replies.not_saved_secret(command.language))
        elif not told:
            self._say(replies.nothing_to_remember(command.language))

    def _keep(self, statement: str, quote: str, said_in: Message) -> Saved:
        """The reader only relates it to other facts: here, unless the background will do so in a moment."""
        text, due = absolute_dates(statement, said_in.created)
        new, comparison = (
            as_written(NewFact(text, "asked", as_of=self._message.created, due=due, project_id=self._chat.project_id)),
            None,
        )
        source = FactSource(self._chat.id, said_in.id, quote) if self._chat.mode == "saved" else None
        own = Scope.only(new.project_id)
        if not self._activity.learns_in_background and (
            facts := self._vault.facts.listed("active", "proposed", scope=own)
        ):
            try:
                facts = in_sequence(self._vault, facts, self._message)
                label = (reader := self._router.reader()).label(text, self._work)
                labelled = replace(new, category=label.category, sensitive=label.sensitive)
                comparison = Comparer(reader, self._nearest, facts, self._work).statement(
                    labelled, self._message.created
                )
                new = labelled
            except InglenookError:
                pass  # Stop too must not lose it. The learning queue meets any fault again, and reports it.
        return save(self._vault, new, source, comparison)

    def _forget(self, command: Command, agreed: bool = False) -> None:
        if command.refers_back and not command.subject:
            self._forget_that(command.language)
            return
        subject = with_capitals(self._vault, command.subject)
        facts, command = self._vault.facts.listed("active", "proposed"), replace(command, subject=subject)
        match = match_facts(command, facts, None)
        # Forgetting reaches every project, but a question or a guess may name only what this chat can see.
        facts = self._vault.facts.several((fact.id for fact in facts), self._scope)
        match = replace(match, possible=tuple(fact for fact in match.possible if fact in facts))
        plan = self._plan(match.certain, subject, answering=agreed)
        # A topic that the chats hold is clear enough. Only one that nothing holds is left to the model's guess.
        if not (plan.facts or plan.mentions or match.possible):
            match = match_facts(command, facts, self._router.engine_if_any, self._work)
            plan = self._plan(match.certain, subject, answering=agreed) if match.certain else plan
        if match.possible and not match.certain:
            self._ask_which(match.possible, command.language)
        elif not (plan.facts or plan.mentions):
            self._withdraw(command.language)
            self._say(replies.nothing_to_forget(command.language))
        elif self._activity.can_answer and not agreed and plan.is_wide:
            self._withdraw(command.language)
            self.outcome.rest = ""
            self._say(replies.too_wide(len(plan.facts), len(plan.mentions), chats_of(plan.mentions), command.language))
        else:
            self._forget_now(plan, command.language)

    def _plan(
        self, facts: Sequence[Fact], subject: str = "", said: Sequence[int] = (), answering: bool = False
    ) -> Plan:
        """When this message is `answering` a question, the one before it was the request."""
        requests = [self._message.id, *([self._previous.id] if answering and self._previous else [])]
        return self._forgetter.plan.forgetting(facts, subject, said, requests)

    def _withdraw(self, language: str) -> None:
        """A request names what is to be forgotten, so it goes to no model, and lives on in no title."""
        self.home.messages.update(self._message.id, withheld=True)
        if self._chat.titled_by == "opening" and self._message.parent_id is None:
            self.home.chats.update(self._chat.id, title=replies.sentence("forget_title", language))

    def _forget_that(self, language: str) -> None:
        previous, facts = self._previous, self._vault.facts.listed("active", "proposed", scope=self._scope)
        if previous and not previous.withheld:
            meant = self._just_spoken_of(previous, facts)
            if len(meant) == 1 or (not meant and _tells(previous.text)):
                self._forget_now(self._plan(meant, said=[previous.id]), language)
                return
            facts = meant or facts
        if facts:
            self._ask_which(tuple(reversed(facts)), language)
        else:
            self._say(replies.nothing_to_forget(language))

    def _just_spoken_of(self, previous: Message, facts: list[Fact]) -> list[Fact]:
        """The facts that the last message told, or else those that the reply to it showed."""
        reply = self._last_reply
        record = self.home.messages.prompt(reply.id) if reply else None
        told = {fact.id for fact in self._vault.facts.said_in(previous.id)}
        # A reply that needed no model names exactly the facts in its record.
        told |= set(record.fact_ids) if record and not record.tokens else set()
        if meant := [fact for fact in facts if fact.id in told]:
            return meant
        if _tells(previous.text):
            return [fact for fact in facts if _shows(previous.text[:LONGEST_FACT], "user", fact)]
        if not (reply and record):
            return []
        given = {*record.fact_ids, *(each.id for each in record.recalled if each.kind == "fact")}
        return [fact for fact in facts if fact.id in given and _shows(reply.text, "assistant", fact)]

    def _ask_which(self, facts: tuple[Fact, ...], language: str) -> None:
        self.outcome.choices = self.outcome.listed = facts[:_MOST_CHOICES]
        self.outcome.rest = ""
        self._say(replies.which_one([fact.text for fact in self.outcome.choices], language))

    def _forget_now(self, plan: Plan, language: str) -> None:
        self.outcome.notices.append(self._updates.forget(plan))
        self._withdraw(language)
        self.outcome.forgot = True
        self._say(replies.forgotten(max(len(plan.facts), 1), language))
