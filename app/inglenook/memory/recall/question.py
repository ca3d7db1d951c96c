"""Reads a message for whether it looks back at earlier chats, and for what it is after."""

import re
from dataclasses import dataclass
from enum import IntEnum

from inglenook.memory.recall.periods import Period, period_in
from inglenook.memory.recall.terms import SearchTerm, terms_of
from inglenook.memory.text.folding import straightened
from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.languages import ENGLISH
from inglenook.memory.text.prose import sentences

_SHORT, _ENDS = 300, 600
_FEW_SENTENCES = 4


class Aim(IntEnum):
    """How plainly a message asks for the past. The plainer, the weaker the match that is worth quoting."""

    GENERAL = 0
    UNSURE = 1
    PERSONAL = 2
    BACKWARD = 3


def _pattern(alternatives: str) -> re.Pattern[str]:
    """Alternatives are separated by white space, so `_` stands for a space."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(alternatives.split()).replace('_', ' ')})(?![a-z])", re.I)


_TOLD = (
    "(?:said|told|mentioned|suggested|recommended|gave|wrote|showed|shared|sent|asked|discussed|talked|spoke|decided"
    "|agreed|chose|picked|listed|proposed|explained|described|drafted|planned|came_up_with|worked_on|settled_on)"
)
_LOOKS_BACK = _pattern(
    rf"""i_(?:mention(?:ed)?|said|(?:told|asked|showed|sent|gave)_you)
    (?<!if\s)(?:you|we)(?:'ve|'d|_had|_have)?_(?:\w+ly_|once_|already_)?{_TOLD}
    (?:do|can)_you_(?:still_)?(?:remember|recall)
    remind_me_(?:wh\w+|how|of|about) remember_(?:when|what|how|the) last_time the_other_day (?:talked|chatted)_about
    (?:earlier|previous|last|old|past|our)_(?:chat|conversation|discussion)s? (?:where|pick_up_where)_we_left_off
    (?:habe?|hatte)_ich hast_du_(?:mir|mich) haben_wir letztes_mal erinnerst_du ai-je t'ai m'as m'avais m'avez
    dernière_fois te_souviens (?:me|te)_(?:dij|recomend|sugeri|cont|mencion)\w+ última_vez recuerdas te_acuerdas
    .?(?:上次|之前|记得|記得|说过|說過|提到|推荐的|推薦的|前に|前回|この前|覚えて|지난번|기억|ครั้งที่แล้ว|จำได้).?"""
)
_ASKS_OF_PAST = _pattern(
    r"""(?:did|didn't|was|were|had)_(?:i|you|we|my|your|our) (?:have|haven't)_(?:i|you|we) has_(?:my|your|our)
    (?:i|we|you)_(?:had|was|were|went|got|took|made|bought|saw|met|\w{2,}[^e\W]ed)"""
)
_WH = r"wh(?:at|ich|o|om|ose|en|ere|y)s?|how"
_IS_QUESTION = re.compile(
    rf"[?？]|^\W*(?:(?:and|so|but|ok|hey|hi)\W+)?(?:{_WH}|did|have i|was|were|tell me|list|name)\b", re.I
)
_PAST_TENSE = _pattern(r"did was were had has have went got took made gave won met (?!called|named)\w{2,}[^e\W]ed")
_ME, _YOU = _pattern("i my me mine myself"), _pattern("you your yours yourself")
_US = _pattern("we our us you_and_(?:i|me) (?:i|me)_and_you")
_MINE = _pattern(r"my our mein\w* mon ma mes mis? .?(?:我的|我们的|私の|僕の|내_|ของฉัน).?")
# These name the two speakers only out of politeness.
_FORMULA = _pattern(
    r"""(?<!when\s)(?<!how\s)(?:can|could|will)_you(?:_please)?(?:_(?:tell|give|show|help)_me)?
    would_you_(?:please|mind) thank_you
    (?:tell|give|show|help|teach|write|let)_me (?:do|did)_you_know
    (?<!do\s)(?<!did\s)(?<!would\s)i_(?:want|need|would_like)(?:_you)? i'd_like
    how_are_you(?:_doing)? how_have_you_been (?:who|what)_(?:are|can)_you(?:_do)?(?=\W*$)"""
)
_REQUEST = _pattern(r"^(?:can|could|will)_you(?!_tell)")
_LATELY = _pattern(
    r"(?:what|which)_was_that what_was_it_called yesterday last_(?:week|month) (?:days|weeks|months)_ago"
)
_WANTS_HELP = _pattern(
    r"""how_(?:\w+_)?(?:can|could|should|would)_(?:i|you|we) (?<!learn\s)how_to best_way_to
    (?:should|can|could)_(?:i|we) if_(?:i|you|we)
    how_do_(?:i|you|we)(?!_(?:usually|normally|feel|plan|describe|like|spend|know_\w+\?)) do_i_need
    """
)
_MAKES_BELIEVE = _pattern("act_as pretend imagine suppose role-?play you_are_an? your_(?:task|job|role)_is")
_SECOND_HAND = re.compile(
    rf"[^.!]*\b(?:(?:you|we) {_TOLD}|did (?:i|we|you (?:suggest|recommend|say|tell))|do you remember)\b[^.!]*", re.I
)
_NOT_THEIR_WORDS = re.compile(r"```.*?(?:```|\Z)|^>.*?$|[\"“][^\"“”]{40,}[\"”]", re.S | re.M)
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+")
_OF_A_PERSON = _pattern(r"who whose ^when where(?!_is) his her their (?!what|it|that|let|how)\w+'s")
_ASKS_OF_EVENT = _pattern("did was were")
_TALKING = _pattern("discuss(?:ing)? chat(?:s|ted|ting)? talking speak spoke ask(?:ed)? conversations?")
_GATHERS = _pattern(
    r"""how_many total altogether combined average ^list all_(?:the|my) order_of the_most
    wh(?:at|ich)_(?:\w+_){0,2}(?:\w+[^s\W]s|people)_(?:have|has|do|did|are|were)"""
)
_ASKS_TIME = _pattern(r"^when how_long wh(?:at|ich)_(?:year|month|date|day)")
_ENGLISH = _pattern(f"{_WH} the my your? did does is are was were have has about with")
_LEANS_BACK = _pattern(
    r"^\W*(?:and|what_about|how_about) it its that those them they he she him her his there one else more"
)


@dataclass(frozen=True)
class RecallQuestion:
    """`speaker` is 1 when it asks about the user, -1 when about the assistant, and between when that is unclear."""

    text: str
    aim: Aim
    terms: tuple[SearchTerm, ...]
    period: Period | None
    speaker: float
    is_about_user: bool

    @property
    def gathers(self) -> bool:
        """Whether its answer may be spread over several chats."""
        return bool(_GATHERS.search(self.text))

    @property
    def asks_time(self) -> bool:
        return bool(_ASKS_TIME.search(self.text))


def read_question(text: str, previous: str, now: float) -> RecallQuestion:
    focus, aim = _focus(text)
    period = period_in(focus, now)
    if previous and _is_follow_up(focus):
        earlier, earlier_aim = _focus(previous)
        period = period or period_in(earlier, now)
        if earlier_aim >= Aim.PERSONAL and not _WANTS_HELP.search(focus):
            aim = max(aim, earlier_aim)
        focus = f"{earlier} {focus}"
    subject = focus.replace(period.phrase, " ") if period else focus
    bare = _FORMULA.sub("", focus)
    # "What did we discuss last week?" has a date and no subject.
    terms = () if period and not terms_of(_TALKING.sub(" ", subject)) else tuple(terms_of(subject))
    return RecallQuestion(focus, aim, terms, period, _speaker(bare), bool(_ME.search(focus)))


def only_looks_back(text: str) -> bool:
    """Whether it is one question about an earlier chat, so that it and its reply are second-hand."""
    return len(text) <= _SHORT and bool(_SECOND_HAND.fullmatch(text))


def is_other_language(text: str) -> bool:
    """Whether its letters show that the English cues cannot be relied on."""
    return any(letter.isalpha() and not letter.isascii() for letter in text)


def is_english(text: str) -> bool:
    """Whether the ranker can read it. An accent in a name does not count against it."""
    foreign = sum(letter.isalpha() and not letter.isascii() for letter in text)
    return language_of(text) == ENGLISH.code and 20 * foreign <= len(text) and bool(_ENGLISH.search(text))


def _focus(text: str) -> tuple[str, Aim]:
    """The part to search for. A long message is a task, unless a sentence near either end plainly looks back."""
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    text = straightened(text).replace("\0", " ").strip()
    own = sentences(_NOT_THEIR_WORDS.sub(" ", text))
    if len(text) <= _SHORT:
        return text, _aim(own)
    if _MAKES_BELIEVE.search(text) or not any(map(_LOOKS_BACK.search, own)):
        return text, Aim.GENERAL
    asking = " ".join(each for each in own if _LOOKS_BACK.search(each) or _IS_QUESTION.search(each))
    return asking[: 2 * _SHORT], Aim.BACKWARD if len(own) <= _FEW_SENTENCES else Aim.PERSONAL


def _aim(own: list[str]) -> Aim:
    whole = " ".join(own)
    questions = " ".join(each for each in own if _IS_QUESTION.search(each))
    if _MAKES_BELIEVE.search(whole) and not _LOOKS_BACK.search(questions):
        return Aim.GENERAL
    if _LOOKS_BACK.search(whole):
        return Aim.BACKWARD
    if _WANTS_HELP.search(whole) and not re.search(r"\b(?:did|was|were) (?:i|you|we|my)\b", questions, re.I):
        return Aim.GENERAL
    if _ASKS_OF_PAST.search(asked := _FORMULA.sub("", questions)):
        return Aim.BACKWARD
    if _PAST_TENSE.search(asked) and any(cue.search(asked) for cue in (_ME, _YOU, _US, _MINE, _LATELY)):
        return Aim.BACKWARD
    if any(cue.search(asked) for cue in (_ME, _YOU, _MINE)) and not _REQUEST.search(questions):
        return Aim.PERSONAL
    may_be_theirs = len(own) == 1 and (
        _ASKS_OF_EVENT.search(asked) or (_NAME.search(asked) and _OF_A_PERSON.search(asked))
    )
    return Aim.UNSURE if may_be_theirs or is_other_language(whole) or _MINE.search(whole) else Aim.GENERAL


def _is_follow_up(text: str) -> bool:
    asks = _IS_QUESTION.search(text) and len(terms_of(text)) <= 3
    return bool(asks and (_LEANS_BACK.search(text) or len(text.split()) <= 2))


def _speaker(text: str) -> float:
    me, you = _ME.search(text), _YOU.search(text)
    if me and you:
        return 0.0 if _US.search(text) else 0.5 if me.start() < you.start() else -0.5
    return 1.0 if me else -1.0 if you else 0.0
