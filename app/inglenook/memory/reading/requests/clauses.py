"""Cutting a message into clauses and reading each one by itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inglenook.memory.reading.rewording.quoting import QUOTATION
from inglenook.memory.text.folding import folded
from inglenook.memory.text.languages import in_any
from inglenook.memory.text.languages.parts import Rule, Wording
from inglenook.memory.text.prose import sentence_spans

AND = in_any(lambda language: language.words.conjunction)

_NOT_OWN_WORDS = re.compile(r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|^ *(?:>|//|#)[^\n]*", re.DOTALL | re.MULTILINE)
_JOINT = re.compile(
    r"(?:[,;]|:(?= (?:please )?(?:forget|delete|remove|erase)\b)| [–—-]+|[–—]|\.{3}) *"
    rf"| (?=(?:{AND}|{in_any(lambda language: language.words.joints)})\b)",
    re.I,
)
_CLOSING = re.compile(r"(?:[\s.!?,;…\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]|\s[:;]-?[)D])+$")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])?\s+|")
_MOST_JOINTS = 12
_MOST_FILLERS = 8


@dataclass(frozen=True)
class Span:
    """Part of a message. `mask` is the whole message, folded, with quotations and code blanked out."""

    message: str
    mask: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.message[self.start : self.end]

    @property
    def masked(self) -> str:
        return self.mask[self.start : self.end]

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.message, self.mask, self.start + start, self.end if end is None else self.start + end)

    def through(self, last: "Span") -> "Span":
        return Span(self.message, self.mask, self.start, last.end)

    def unquoted(self) -> "Span":
        """The inside, if this is one quotation and nothing else."""
        if not QUOTATION.fullmatch(self.text):
            return self
        return Span(self.message, folded(self.message), self.start + 1, self.end - 1)


@dataclass(frozen=True)
class RequestClause:
    """`core` is `span` without fillers and closing marks. `content` is what a request is about, if it says."""

    span: Span
    core: Span
    rule: Rule | None
    content: Span | None
    asks: bool


def whole(message: str) -> Span:
    def blank(found: re.Match[str]) -> str:
        return "_" * len(found.group())

    return Span(message, folded(QUOTATION.sub(blank, _NOT_OWN_WORDS.sub(blank, message))), 0, len(message))


def trimmed(span: Span, wording: Wording) -> Span:
    """Without bullet, fillers, courtesies and closing marks."""
    if bullet := _BULLET.match(span.masked):
        span = span.part(bullet.end())
    for _ in range(_MOST_FILLERS):
        if lead := wording.lead.compiled.match(span.masked):
            span = span.part(lead.end())
        span = span.part(0, len(_CLOSING.sub("", span.masked[-40:])) + max(len(span.masked) - 40, 0))
        tail = wording.tail.compiled.search(span.masked, max(len(span.masked) - 40, 0))
        if tail:
            span = span.part(0, tail.start())
        if not (lead or tail):
            break
    return span


def _read(span: Span, wording: Wording) -> RequestClause:
    core = trimmed(span, wording)
    question = span.masked.rstrip(" !.").endswith("?")
    requested = not question or wording.polite.found_in(span.masked)
    words = core.masked.rstrip(": ")
    for rule in wording.rules if wording.cue.found_in(span.masked) else ():
        found = rule.pattern.compiled.fullmatch(words) if requested or rule.kind == "list" else None
        if found:
            content = core.part(*found.span("x")).unquoted() if "x" in found.groupdict() else None
            return RequestClause(span, core, rule, content, asks=False)
    asks = question or wording.asks.opens(core.masked) or wording.asks.opens(span.masked.strip())
    return RequestClause(span, core, None, None, asks)


def _stands_apart(before: RequestClause, joint: str, after: RequestClause, wording: Wording) -> bool:
    if after.rule is None:
        return before.rule is not None and _opens_a_task(after, wording)
    if before.rule and before.content is None:
        return False
    if before.rule or before.asks or after.content is None or wording.outdated.found_in(before.core.masked):
        return True
    # In "I get up and forget my keys", "forget" is still about the speaker.
    addressed = not re.fullmatch(rf"(?:{AND}|but|then)? *", after.span.masked[: after.core.start - after.span.start])
    return addressed or (bool(joint.strip()) and (after.rule.kind == "remember" or joint.strip() != ","))


def _opens_a_task(clause: RequestClause, wording: Wording) -> bool:
    """False for the "who" of "my son, who is four" and the "where" of "my age and where I live"."""
    relative = re.match(r"(?:who|which|where|what|how)\b", clause.core.masked, re.IGNORECASE)
    opens = wording.asks.opens(clause.core.masked) or wording.asks.opens(clause.span.masked.strip())
    return opens and (not relative or "?" in clause.span.masked)


def _cut(sentence: Span, wording: Wording) -> Iterator[RequestClause]:
    start = 0
    for joint in list(_JOINT.finditer(sentence.masked))[:_MOST_JOINTS]:
        before = _read(sentence.part(start, max(joint.start(), start)), wording)
        if not before.core.masked or (before.rule is None and _read(sentence.part(start), wording).rule):
            continue
        following = _JOINT.search(sentence.masked, joint.end() + 4)
        after = _read(sentence.part(joint.end()), wording)
        if after.rule is None and following:
            # "..., remember that, it matters": the request is only the next stretch.
            short = _read(sentence.part(joint.end(), following.start()), wording)
            after = short if short.rule and short.content is None else after
        if _stands_apart(before, joint.group(), after, wording) or _is_aside(before, after):
            yield before
            start = joint.end()
    yield _read(sentence.part(start), wording)


def _is_aside(before: RequestClause, after: RequestClause) -> bool:
    """Whether `after` only comments on a bare "forget that", rather than saying what to forget."""
    bare = before.rule is not None and before.rule.kind != "remember" and before.content is None
    return bare and not re.match(r"dass?\b|was\b", after.core.masked, re.IGNORECASE)


def clauses(message: Span, wording: Wording) -> list[RequestClause]:
    sentences = (message.part(*span) for span in sentence_spans(message.masked, cautious=True))
    return [clause for sentence in sentences for clause in _cut(sentence, wording) if clause.core.masked]
