"""Finding the requests about memory in a message, by code alone."""

import re
import unicodedata
from dataclasses import replace

from inglenook.memory.reading.requests.clauses import AND, RequestClause, Span, clauses, trimmed, whole
from inglenook.memory.reading.requests.command import Command
from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.reading.rewording import third_person
from inglenook.memory.text.languages import LANGUAGES, in_any
from inglenook.memory.text.languages.parts import Language, Rule, Strength

# Past this a message is mostly pasted text, and only its opening and closing lines are the user's own.
_LONGEST = 2000
_LONGEST_LINE = 500
_INTRODUCED = re.compile(rf'(?:{in_any(lambda language: language.words.that)}|[:"]) ?$', re.IGNORECASE)
_CONDITION = re.compile(rf"{in_any(lambda language: language.words.condition)}\b", re.IGNORECASE)


def parse(text: str) -> tuple[Command, ...]:
    """The message's requests, in order. Nearly always none or one."""
    text = unicodedata.normalize("NFC", text).strip()
    if len(text) > _LONGEST:
        return _parse_long(text)
    message = whole(text)
    for language in LANGUAGES.values():
        if language.requests.cue.found_in(message.masked) and (commands := _Reading(message, language).commands()):
            return commands
    return ()


def _parse_long(text: str) -> tuple[Command, ...]:
    opening = re.match(rf"[^\n]{{1,{_LONGEST_LINE}}}?(?:[.!](?= )|(?=\n))", text)
    commands = parse(opening.group()) if opening else ()
    if not opening or any(command.refers_back for command in commands):
        return ()
    rest = f"{commands[0].rest} {text[opening.end() :].strip()}".strip() if commands else ""
    return tuple(replace(command, rest=rest) for command in commands)


class _Reading:
    """One message read in one language. Clauses that a request accounts for are `used`; the others are the rest."""

    def __init__(self, message: Span, language: Language) -> None:
        self.message = message
        self.code = language.code
        self.wording = wording = language.requests
        self.clauses = clauses(message, wording)
        self.has_task = any(clause.asks for clause in self.clauses) or "```" in message.text
        self.used = {at for at, clause in enumerate(self.clauses) if wording.pleasantry.covers(clause.core.masked)}

    def commands(self) -> tuple[Command, ...]:
        found: list[Command] = []
        for at, clause in enumerate(self.clauses):
            if clause.rule and not self._is_pasted(clause) and (commands := self._request(at, clause.rule)):
                self.used.add(at)
                found += commands
        rest = self._rest()
        return tuple(replace(command, rest=rest, language=self.code) for command in _merged(found))

    def _is_pasted(self, clause: RequestClause) -> bool:
        return self.wording.pasted.found_in(self.message.mask[: clause.core.start])

    def _rest(self) -> str:
        runs: list[Span] = []
        for at, clause in enumerate(self.clauses):
            if at not in self.used:
                runs.append(runs.pop().through(clause.span) if runs and at - 1 not in self.used else clause.span)
        return " ".join(re.sub(rf"^(?:{AND}|but|so) ", "", run.text.strip()) for run in runs)

    def _request(self, at: int, rule: Rule) -> list[Command]:
        if rule.strength is not Strength.EXPLICIT and self.wording.passing.found_in(self.clauses[at].span.masked):
            return []
        if rule.strength is Strength.FAINT and not self._is_about_life(self.clauses[at]):
            return []
        if rule.kind == "remember":
            return self._remember(at, rule)
        if rule.kind == "forget":
            return self._forget(at, rule)
        alone = len(self.used | {at}) == len(self.clauses)
        return [Command(rule.kind)] if alone or rule.strength is Strength.EXPLICIT else []

    def _is_about_life(self, clause: RequestClause) -> bool:
        terms = terms_of(clause.content.text) if clause.content else []
        return not self.has_task and any(term.topic or term.word.startswith(("favo", "siz")) for term in terms)

    def _statements_beside(self, at: int, step: int) -> list[int]:
        """The run of plain statements just before or after a clause, in reading order."""
        run = []
        while 0 <= (at := at + step) < len(self.clauses):
            clause = self.clauses[at]
            if clause.rule or clause.asks or at in self.used or not clause.core.masked.strip("_"):
                break
            run.append(at)
        return sorted(run)

    def _is_personal(self, span: Span) -> bool:
        return self.wording.personal.found_in(span.masked)

    def _remember(self, at: int, rule: Rule) -> list[Command]:
        content = self.clauses[at].content
        if content is None:
            return self._remember_beside(at, rule)
        if rule.template:
            if self.has_task and rule.strength is not Strength.EXPLICIT and at:
                return []
            fact = rule.template.format(content.text if rule.strength is Strength.EXPLICIT else _as_name(content.text))
            return [Command("remember", (re.sub(r"\bme\b", "them", fact),), (self.clauses[at].core.text,))]
        if not self._is_fact(content, rule):
            return []
        following = []
        for later in self._statements_beside(at, 1):
            core = self.clauses[later].core
            if not self.wording.carries_on.opens(core.masked) and (self.has_task or not self._is_personal(core)):
                break
            following.append(later)
        return [self._saving([content], following)]

    def _is_fact(self, content: Span, rule: Rule) -> bool:
        if rule.strength in (Strength.EXPLICIT, Strength.FAINT):
            return True
        if self.wording.no_fact.opens(content.masked):
            return False
        if rule.strength is Strength.WEAK:
            return self._is_personal(content) and self.wording.clause.found_in(content.masked)
        if self.has_task:
            return self._is_personal(content)
        introduced = _INTRODUCED.search(self.message.mask[: content.start])
        long_enough = introduced is not None and (len(content.text.split()) > 2 or ":" in introduced.group())
        return (
            long_enough
            or self.wording.clause.found_in(content.masked)
            or bool(introduced and self._is_personal(content))
        )

    def _remember_beside(self, at: int, rule: Rule) -> list[Command]:
        """A bare "remember this" means the list after it, else the words before it, else an earlier message."""
        before, after = self._statements_beside(at, -1), self._statements_beside(at, 1)
        announces = self.clauses[at].span.masked.rstrip().endswith(":")
        beside = after if announces or not before else before
        personal = [near for near in beside if self._is_personal(self.clauses[near].core)]
        if not personal and (rule.strength is Strength.WEAK or (self.has_task and rule.strength is Strength.PLAIN)):
            return []
        if beside is before and personal:
            beside = [near for near in before if near >= personal[0]]
        if beside:
            return [self._saving([], beside)]
        return [] if announces else [Command("remember", refers_back=True)]

    def _saving(self, spans: list[Span], taken: list[int]) -> Command:
        self.used.update(taken)
        for core in (self.clauses[at].core for at in taken):
            if spans and self.wording.carries_on.opens(core.masked):
                spans.append(spans.pop().through(core))
            else:
                spans.append(core)
        facts = [(self._fact(part.text, span), part.text) for span in spans for part in self._separate(span)]
        return Command("remember", tuple(fact for fact, _ in facts), tuple(quote for _, quote in facts))

    def _fact(self, quote: str, within: Span) -> str:
        """In the request's language, unless the quote shows no sign of being in it."""
        if not self._is_personal(whole(quote)):
            return third_person(quote)
        lead_in = re.search(rf"\b(?:{self.wording.reordering}) $", within.mask[: within.start], re.IGNORECASE)
        return third_person(f"… {lead_in[0]}{quote}" if lead_in else quote, self.code)

    def _separate(self, span: Span) -> list[Span]:
        """One span a fact, so that each can be changed or forgotten alone."""
        for joint in self.wording.next_statement.compiled.finditer(span.masked):
            first, others = span.part(0, joint.start()), span.part(joint.end())
            leans_back = re.search(r"\b(?:it|them|him|her|there|one|too)\b", others.masked)
            conditional = _CONDITION.match(first.masked)
            if not (leans_back or conditional) and all(self.wording.clause.found_in(s.masked) for s in (first, others)):
                return [first, *self._separate(others)]
        return [span]

    def _forget(self, at: int, rule: Rule) -> list[Command]:
        content = self.clauses[at].content
        before, after = self._statements_beside(at, -1), self._statements_beside(at, 1)
        if content is None and at and not before and self._is_topic(self.clauses[at - 1]):
            before = [at - 1]
        remarks = [self.clauses[near].core for near in before + after]
        if content is None:
            command = self._forget_beside(rule, remarks)
        else:
            if spared := self.wording.sparing.compiled.search(content.masked, 2):
                remarks.append(trimmed(content.part(spared.end()), self.wording))
                content = content.part(0, spared.start())
            command = Command("forget", subject=content.text) if self._is_memory(content, rule) else None
        if command is None:
            return []
        # The reasons given repeat what is to be forgotten, so they go to no model.
        self.used.update(before + after)
        news = [
            span for span in remarks if self.wording.replacement.covers(span.masked) and span.text != command.subject
        ]
        return [command, self._saving(news, [])] if news else [command]

    def _is_topic(self, clause: RequestClause) -> bool:
        """Whether a seeming question only brings something up, as in "You know my age? Forget it"."""
        asked = "?" in clause.span.masked and not self.wording.outdated.found_in(clause.core.masked)
        return clause.rule is None and not asked and self._is_personal(clause.core)

    def _is_memory(self, subject: Span, rule: Rule) -> bool:
        if rule.strength is Strength.EXPLICIT:
            return not re.search(r"\b(?:variable|objec?k?t|pointer|buffer|leak)", subject.masked, re.IGNORECASE)
        if self.wording.no_memory.found_in(subject.masked):
            return False
        if self._is_personal(subject):
            return True
        named = re.search(r"\b(?:about|memory|fact)\b", subject.masked, re.IGNORECASE)
        return not self.has_task and (rule.strength is Strength.PLAIN or named is not None)

    def _is_label(self, span: Span) -> bool:
        """Whether it names something of the user's and says nothing of it, as "my address" does."""
        states = self.wording.clause.found_in(span.masked) and not self.wording.asks.opens(span.masked)
        return self._is_personal(span) and not states and any(term.topic for term in terms_of(span.text))

    def _forget_beside(self, rule: Rule, remarks: list[Span]) -> Command | None:
        """A bare "forget that" often means "never mind". It is a request when alone, or when something is outdated."""
        meant = [span for span in remarks if self.wording.outdated.found_in(span.masked) or self._is_label(span)]
        if rule.strength is not Strength.EXPLICIT and not meant:
            alone = rule.strength is Strength.PLAIN and not self.has_task and not remarks
            return Command("forget", refers_back=True) if alone else None
        named = [span for span in meant + remarks if terms_of(self.wording.outdated.compiled.sub("", span.masked))]
        return Command("forget", subject=named[0].text) if named else Command("forget", refers_back=True)


def _as_name(text: str) -> str:
    return text.title() if text.islower() else text


def _merged(commands: list[Command]) -> list[Command]:
    """Several things to remember make one request, and "remember X. Don't forget that!" says nothing twice."""
    saving = [command for command in commands if command.statements]
    if not saving:
        return list(dict.fromkeys(commands))
    facts = dict(pair for command in saving for pair in zip(command.statements, command.quotes, strict=True))
    others = [command for command in commands if command.kind != "remember"]
    return [*others, Command("remember", tuple(facts), tuple(facts.values()))]
