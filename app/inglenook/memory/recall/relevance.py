"""Has the ranker read the best passages, and keeps those that bear on the question."""

import re
from collections.abc import Iterable, Iterator

from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.query import Scores
from inglenook.memory.recall.question import Aim, RecallQuestion, is_english
from inglenook.memory.recall.terms import content_words, terms_of
from inglenook.memory.recall.unmatched_names import nouns_in
from inglenook.memory.text.folding import lowered

# The ranker reads this much, counting the question once for each passage.
_MOST_CHARACTERS = 5000
# Points for each unit of the ranker's score. It prefers the fuller of two statements to the newer, so there is a cap.
_WEIGHT, _CAP = 0.2, 2.0
# Below the first of these scores, a passage needs two signs that it bears on the question.
_PLAINLY_BEARS, _BEARS, _UNRELATED = -7.5, -10.0, -10.6
_CLOSE_BEHIND, _FAR_BEHIND = 3.0, 10.0
# A passage that scores this is kept however far behind it is, since it may be the newer statement.
_ANSWERS = -2.5
_NEARLY_AS_SIMILAR = 0.06
_FEWEST_WORDS, _MOST_GUESSES = 3, 3

_HOW_MANY = re.compile(
    r"\b(?:how many|what is the total number of)\b(?! (?:day|week|month|year|hour|minute|time)s)", re.I
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ITEM = re.compile(
    rf"\b(?:(\d{{1,3}})(?:st|nd|rd|th)|(?:number|item|step) (\d{{1,3}})|({'|'.join(_ORDINALS)}))\b", re.I
)


def bearing(question: RecallQuestion, passages: Iterable[Passage], scores: Scores) -> list[Passage]:
    """Best first. With no ranker, or in another language, the passages stay as they came."""
    # An earlier try at a question matches it best of all, and answers nothing.
    is_detail = detail_asked(question.text) is not None
    rest = (each for each in passages if not (is_detail and each.source.role == "user" and detail_asked(each.text)))
    read = list(_affordable(question, rest))
    # Asked how many, the ranker looks for a number, and passes over each single thing that is to be counted.
    asked = _HOW_MANY.sub("what", question.text)
    if question.period and question.terms:  # A passage has its date beside it, and not in it.
        asked = re.sub(rf" {re.escape(question.period.phrase)}(?=\W*$)", "", asked)
    found = scores(asked, [each.safe_text for each in read]) if read and is_english(question.text) else None
    if found is None:
        return _with_numbered_item(question, [*read, *rest])
    for passage, score in zip(read, found, strict=True):
        passage.score, passage.bearing = passage.score + _WEIGHT * min(score, _CAP), score
    ranked = sorted(zip(read, found, strict=True), key=lambda each: -each[0].score)
    first, best = ranked[0][0], max(found)
    is_open = question.gathers or question.period is not None
    if question.aim == Aim.PERSONAL and not is_open and best < _UNRELATED and 2 * len(first.held) < len(question.terms):
        return []
    things = terms_of(" ".join(nouns_in(question.text)))
    plainly = max(_PLAINLY_BEARS, min(best - _FAR_BEHIND, _ANSWERS))
    chats = {each.source.chat_id for each, score in ranked if each is first or score >= plainly} - {None}

    def bears(passage: Passage, score: float) -> bool:
        if passage is first or score >= plainly:
            return True
        if not _says_something(passage) or _is_other_speaker(passage, question):
            return False
        # The ranker reads each passage alone, and cannot see that "It was the red one!" answers the turn before it.
        if passage.source.chat_id in chats:
            return True
        is_named = any(term.pattern.search(lowered(passage.text)) for term in things)
        is_alike = (passage.similarity or 0) >= (first.similarity or 1) - _NEARLY_AS_SIMILAR
        signs = is_named + is_alike + (score >= best - _CLOSE_BEHIND) + (score >= _BEARS)
        return signs >= 2 and score >= best - _FAR_BEHIND

    kept = [each for each, score in ranked if bears(each, score)]
    return _with_numbered_item(question, kept if is_open or best >= _BEARS else kept[:_MOST_GUESSES])


def _is_other_speaker(passage: Passage, question: RecallQuestion) -> bool:
    return question.speaker == (1 if passage.source.role == "assistant" else -1)


def _says_something(passage: Passage) -> bool:
    return bool(passage.held) or len(content_words(passage.text)) >= _FEWEST_WORDS


def _affordable(question: RecallQuestion, passages: Iterator[Passage]) -> Iterator[Passage]:
    spent = 0
    for passage in passages:
        yield passage
        if (spent := spent + len(question.text) + len(passage.text)) >= _MOST_CHARACTERS:
            return


def _with_numbered_item(question: RecallQuestion, passages: list[Passage]) -> list[Passage]:
    """The 27th of a long list is found by its number, which means nothing to words or vectors."""
    if not (passages and passages[0].source.role == "assistant"):
        return passages
    source = passages[0].source
    for named in reversed(list(_ITEM.finditer(question.text))):
        number = int(named[1] or named[2] or 1 + _ORDINALS.index(named[3].lower()))
        line = re.search(rf"^[ #*]*{number}[.)] .{{1,500}}", source.text, re.M)
        if line and not any(each.source is source and each.start <= line.start() < each.stop for each in passages[:2]):
            others = [each for each in passages if each.source is not source or each.stop <= line.start()]
            return [Passage(source, *line.span()), *others]
    return passages
