"""Turns rows into the questions and answers that each adapter learns."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from inglenook.memory.reading import protocol
from reader.rows import UNLABELLED, Row, read_digests, read_rows

_VERDICTS = {"ends": protocol.NO, "stays": protocol.YES, "repeats": protocol.SAME}


@dataclass(frozen=True)
class Example:
    """`name` is the same however the message is varied. `share` is how often it is used, for each use of others."""

    name: str
    question: str
    answer: str
    share: float = 1.0


def for_writer(chance: random.Random) -> Iterator[Example]:
    rows = list(read_rows())
    turns = [row.before for row in rows if row.language == "en" and len(row.before) > 40]
    for row in rows:
        if row.mark == UNLABELLED:
            continue
        notes = f"{protocol.SEPARATOR} ".join(protocol.shortened(text) for _, text in row.notes)
        answer = notes or (protocol.NOTHING if row.mark == "-" else row.mark)
        if row.language != "en":
            language = protocol.LANGUAGES.get(row.language)
            answer = f"{language} {answer}" if language else protocol.FOREIGN
        # Most real messages follow a reply that has no bearing on them.
        before = row.before or (chance.choice(turns) if turns and chance.random() < 0.06 else "")
        question = protocol.ask_notes(_sloppy(row.message, chance), before)
        yield Example(row.before + row.message, question, answer, row.weight)


def for_judge(chance: random.Random) -> Iterator[Example]:
    rows = list(read_rows())
    facts = [text for row in rows for _, text in row.saved]
    for row in rows:
        if row.language != "xx":
            for example in (*_checks(row, chance), *_relations(row, facts, chance)):
                yield replace(example, share=example.share * row.weight)


def for_digester(chance: random.Random) -> Iterator[Example]:
    for messages, title, summary, topics in read_digests():
        answer = f" {protocol.DIVIDER} ".join([title, summary, protocol.NOTHING if topics == "-" else topics])
        yield Example(title + summary, protocol.ask_digest(messages), protocol.plain(answer))
    for row in read_rows():
        if row.language != "en":
            yield Example(row.message, protocol.ask_digest([row.message]), protocol.FOREIGN, 0.1)


def _checks(row: Row, chance: random.Random) -> Iterator[Example]:
    def check(note: str, answer: str, share: float) -> Example:
        question = protocol.ask_check(_sloppy(row.message, chance), row.before, note)
        return Example(f"check {row.message} {note}", question, answer, share)

    for kind, note in row.notes:
        answer = f"{protocol.YES} {protocol.KINDS.get(kind, '')}".strip()
        rare = kind in ("health", "beliefs", "errand", "style", "plans")
        yield check(note, answer, 0.7 if rare else 0.55 if row.wrong else 0.4 if kind else 0.1)
        if kind:  # A fact that is typed in has no message but itself.
            yield Example(f"kind {note}", protocol.ask_check(note, "", note), answer, 0.12 if rare else 0.03)
    for note in row.wrong:
        yield check(note, protocol.NO, 0.7)


def _relations(row: Row, facts: list[str], chance: random.Random) -> Iterator[Example]:
    """A fact is related to a message, and also to the notes that were made of one."""
    notes = " ".join(f"{text.rstrip('.')}." for _, text in row.notes)
    for fate, fact in row.saved:
        asked = protocol.ask_relation(_sloppy(row.message, chance), row.before, fact)
        yield Example(f"relate {row.message} {fact}", asked, _VERDICTS[fate], 1.9 if fate == "ends" else 1.1)
        if notes:
            asked = protocol.ask_relation(notes, "", fact)
            yield Example(f"relate {notes} {fact}", asked, _VERDICTS[fate], 0.6 if fate == "stays" else 1.2)
    if not (row.saved or row.mark):
        return
    # Without these it learns that any news of a change ends any fact. One that shares no word with it hardly ever ends.
    spoken_of = _words(" ".join([row.message, notes, *(text for _, text in row.saved)]))
    one, other = islice((fact for fact in iter(lambda: chance.choice(facts), "") if not _words(fact) & spoken_of), 2)
    asked = protocol.ask_relation(row.message, row.before, one)
    yield Example(f"unrelated {row.message}", asked, protocol.YES, 0.8 if row.saved else 0.04)
    if notes:
        yield Example(f"unrelated {notes}", protocol.ask_relation(notes, "", other), protocol.YES, 0.4)


def _words(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w{4,}", text.lower())} - {"user"}


def _sloppy(message: str, chance: random.Random) -> str:
    draw = chance.random()
    if draw < 0.08 and not re.search(r'["“:]', message):
        return re.sub(r"[,.!?](?= |$)|'", "", message.lower())
    return message.lower() if draw < 0.2 else message
