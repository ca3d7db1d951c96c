"""Chooses what goes on the forgotten list: the parts of a statement that point to it and to little else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from inglenook.memory.forgetting import normal_form
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.reading.rewording import unattributed
from inglenook.memory.text.common_words import english_words
from inglenook.memory.text.folding import lowered
from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.languages import ENGLISH, in_any
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import in_first_person
from inglenook.vault.search import Word, is_unspaced

BEING = in_any(lambda language: f"{language.words.people}|{language.words.pets}".strip("|"))

_EVERYDAY_WORDS = 3000
_MOST_PARTS = 6
_SHORTEST_NUMBER, _LONGEST_NATIONAL = 4, 10
_OWNER = in_any(lambda language: language.words.owner)
_IS_BEING = Pattern(BEING)
_FRAME = any_word(in_any(lambda language: language.words.frame))
_NAMING = re.compile(rf"\b{in_any(lambda language: language.words.naming)} $", re.IGNORECASE)
# Whom a statement is about: the name stands first, or after "my sister", and a verb follows.
_OPENING = re.compile(rf"(?:(?:that|about) )*(?i:{_OWNER} (?:[\w-]+ ){{0,2}}?{BEING},? )?")
_VERB_FOLLOWS = re.compile(r",? (?:is|was|has|had|[a-z]+(?:s|ed))\b(?! (?:the user|my|our)\b)|['’]s\b")
_NAME_FOLLOWS = re.compile(r"['’]s\b| (?:is|was|has|ist|est|es)\b|(?<!s) [a-z]+s\b")
_ROLE = re.compile(r"\b(?:user is|I am|I['’]m|works? as) an? (?:[\w-]+ ){0,2}?(\w+)(?=\W*$| (?:at|in|for|with)\b)")
_HAVING = re.compile(rf"\b(?:user has|I have) (?:[\w-]+ ){{0,3}}?({BEING})\W*$")
_OWNED = re.compile(rf"\b{_OWNER} \w+\W*$", re.IGNORECASE)
_CONJUNCTION = in_any(lambda language: language.words.conjunction)
_NEXT_TOPIC = re.compile(rf"(?:,|,? {_CONJUNCTION})(?: also)? (?=(?:{_OWNER}|the|about) )", re.IGNORECASE)
_TITLES = ENGLISH.words.abbreviations.split()
_SORT = re.compile(r"\bfavou?rite $")
_GERMAN_ARTICLE = re.compile(r"\b(?:[Dd](?:e[rnms]|ie|as)|(?:k?e|[Mm]e|E)ine?[nmrs]?) $")
_DATE = Pattern(rf"(?:{ENGLISH.dates.weekdays.replace(' ', '|')})s?|{ENGLISH.dates.months.replace(' ', '|')}")
_COUNT = re.compile(r"\d+[a-z]{0,3}", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
# Small words that still tell "I live in London" from "I want a hotel in London".
_TIES = ("live moved based home", "work job", "like love prefer enjoy favourite favorite", "use uses using")
_TIED = {normal_form.word_key(word): group.split() for group in _TIES for word in group.split()}
# Chinese and Japanese grammar, which every sentence shares.
_GRAMMAR = re.compile(
    "(?<![\u3040-\u309f])[\u3040-\u309f](?![\u3040-\u309f])|です|ます|[しでて]?いる|用户|ユーザー|[我的]"
)
_LETTERS = {"o": "ø", "l": "ł", "ss": "ß", "ae": "æ", "oe": "œ", "d": "đ", "i": "ı"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Reach(IntEnum):
    """Which sentences a term hides. Vaults store these numbers."""

    PERSONAL = 0
    """Those that speak of the user."""
    ECHOED = 1
    """Those, and any that a model wrote."""
    ANY = 2


class Rank(IntEnum):
    """How much one part of a statement tells."""

    TIE = 0
    SETTING = 1
    EVERYDAY = 2
    KNOWN = 3
    RARE = 4
    SENSITIVE = 5
    NAME = 6
    CODE = 7


@dataclass(frozen=True)
class Part:
    """`probes` find, in the search index, the texts that may hold it. `rarity` orders the words of one rank."""

    key: str
    rank: Rank = field(compare=False)
    probes: tuple[Word, ...] = field(compare=False)
    rarity: int = field(default=0, compare=False)


@dataclass(frozen=True)
class ForgottenTerm:
    """Hides the sentences that hold all its parts, of which the first tells most.

    One that `may_be_public` names a place or a thing, which the user may often ask about.
    """

    parts: tuple[Part, ...]
    reach: Reach
    may_be_public: bool = field(default=False, compare=False)

    def covers(self, other: "ForgottenTerm") -> bool:
        return self.reach >= other.reach and set(self.parts) <= set(other.parts)


def terms_in(statement: str) -> list[ForgottenTerm]:
    """Wide terms, and narrower ones to fall back on where a wide one would take too much."""
    text = normal_form.composed(unattributed(statement))
    codes, rest = _codes(text)
    words = _Words(rest)
    parts = sorted(dict.fromkeys([*codes, *reversed(words.parts)]), key=lambda part: (-part.rank, -part.rarity))
    telling = [part for part in parts if part.rank > Rank.TIE]
    terms = [ForgottenTerm(each, Reach.ANY, not words.names_a_being) for each in words.names]
    terms += _lone_terms(telling, private=bool(sensitive_topic(text)))
    terms += [ForgottenTerm((part,), Reach.PERSONAL) for part in words.roles]
    if len(telling) > 1:
        terms.append(ForgottenTerm(tuple(telling[:_MOST_PARTS]), Reach.ANY))
    if len(telling) < 2 and (len(parts) == 1 or not telling):
        terms += [ForgottenTerm((part,), Reach.PERSONAL) for part in parts]
    heads = [*words.names, *((part,) for part in telling if part.rank in (Rank.RARE, Rank.SENSITIVE, Rank.CODE))]
    others = [part for part in parts if part.rank != Rank.NAME and part not in telling[_MOST_PARTS:]]
    for head in heads[:_MOST_PARTS] or [(part,) for part in telling[:1]]:
        pairs = (part for part in others if part not in head)
        terms += [ForgottenTerm((*head, part), Reach.ANY if part in words.whom else Reach.PERSONAL) for part in pairs]
    if len(words.date) > 1 and any(part.key.isalpha() for part in words.date):
        terms.append(ForgottenTerm(tuple(words.date), Reach.PERSONAL))
    return list(dict.fromkeys(terms))


def _lone_terms(parts: Sequence[Part], private: bool) -> Iterator[ForgottenTerm]:
    """A word that many use stands alone only if nothing tells more, or if the matter is private."""
    named = any(part.rank >= Rank.NAME for part in parts)
    for part in parts:
        if part.rank in (Rank.CODE, Rank.SENSITIVE) or (private and not named and part.rank >= Rank.KNOWN):
            yield ForgottenTerm((part,), Reach.ANY)
        elif part.rank == Rank.RARE or (part.rank == Rank.KNOWN and part == parts[0]):
            yield ForgottenTerm((part,), Reach.ANY if part.rank == Rank.RARE and not named else Reach.ECHOED, True)


def topics_in(subject: str) -> list[str]:
    """There are two in "my loan and my lease", and one in "my salt and pepper mill"."""
    return _NEXT_TOPIC.split(subject)


def names_only_a_being(subject: str) -> bool:
    words = [
        word
        for word in normal_form.words_in(_FRAME.compiled.sub("", lowered(subject)))
        if word not in normal_form.SMALL_WORDS
    ]
    return len(words) == 1 and _IS_BEING.covers(words[0])


def terms_of_subject(subject: str) -> list[ForgottenTerm]:
    """For a topic that a request names. One word means every mention, unless it is an everyday one after "my"."""
    worded = "about " + _FRAME.compiled.sub(lambda found: "" if found[0].islower() else found[0], subject)
    terms = terms_in(" ".join(worded.split()))
    telling = {part for term in terms for part in term.parts if part.rank}
    best = max((part.rank for part in telling), default=Rank.TIE)
    if len(telling) == 1 and (not in_first_person(subject) or (best >= Rank.KNOWN and _OWNED.search(subject))):
        terms += [ForgottenTerm(term.parts, Reach.ANY) for term in terms if set(term.parts) == telling]
    if best == Rank.NAME and not re.search(rf", | {_CONJUNCTION} ", subject):
        # The name says which trip is meant, so the others stay.
        terms = [term for term in terms if len(term.parts) > 1 or term.parts[0].rank != Rank.RARE]
    return [ForgottenTerm(term.parts, term.reach) for term in terms]


def term_of_sentence(sentence: str) -> ForgottenTerm | None:
    """Hides these very words, wherever they stand."""
    words = [word for word in normal_form.words_in(sentence) if not word.isdigit()]
    lead = normal_form.word_key(max(words, key=len)) if words else next(normal_form.number_keys(sentence), "")
    keys = (lead, normal_form.sentence_key(sentence))
    return ForgottenTerm(tuple(Part(key, Rank.SETTING, ()) for key in keys), Reach.ANY) if lead else None


def telling_keys(text: str) -> set[str]:
    return {
        normal_form.word_key(word)
        for word in normal_form.words_in(text)
        if lowered(word) not in normal_form.SMALL_WORDS
    }


def without_needless(terms: Iterable[ForgottenTerm]) -> list[ForgottenTerm]:
    kept: list[ForgottenTerm] = []
    by_part: dict[Part, list[ForgottenTerm]] = {}
    for term in sorted(terms, key=lambda term: (len(term.parts), -term.reach)):
        if not any(wider.covers(term) for part in term.parts for wider in by_part.get(part, ())):
            kept.append(term)
            by_part.setdefault(term.parts[0], []).append(term)
    return kept


class _Words:
    """`names` are the ways to say each name that is to go. `whom` the statement is about keeps their name.

    `roles` say what someone is or has, as "teacher" and "cats" do.
    """

    def __init__(self, text: str) -> None:
        self._text, self._english = _GRAMMAR.sub(" ", text), language_of(text) == ENGLISH.code
        self.parts: list[Part] = []
        self.names: list[tuple[Part, ...]] = []
        self.whom: list[Part] = []
        self.date: list[Part] = []
        self.roles: list[Part] = []
        self.names_a_being = False
        runs: list[list[re.Match[str]]] = []
        role = _ROLE.search(self._text) or _HAVING.search(self._text)
        for word in normal_form.WORD.finditer(self._text):
            if word[0] in _TITLES:
                continue
            if not self._is_name(word):
                self.parts += (parts := self._parts_of(word[0], self._text[: word.start()]))
                self.roles += parts if role and role.start(1) == word.start() else []
            elif runs and self._text[runs[-1][-1].end() : word.start()] in (" ", "-", "'", "’"):
                runs[-1].append(word)
            else:
                runs.append([word])
        if unspaced := [at for at, part in enumerate(self.parts) if is_unspaced(part.key) and len(part.key) > 1]:
            # These scripts have no capitals, and tend to end on what matters.
            last = self.parts[unspaced[-1]]
            self.parts[unspaced[-1]] = Part(last.key, Rank.RARE, last.probes)
        says_more = len(runs) > 1 or any(part.rank > Rank.SETTING for part in self.parts) or "#" in text
        for run in runs:
            self._add_name(run, says_more)

    def _is_name(self, found: re.Match[str]) -> bool:
        word, before = found[0], self._text[: found.start()]
        if not word.isalpha() or is_unspaced(word):
            return False
        if _NAMING.search(before) and (not word.islower() or word not in normal_form.SMALL_WORDS):
            self.names_a_being = True
            return True
        if word.islower() or len(word) < 2 or word == "User":
            return False
        if _DATE.covers(word) or (not self._english and _GERMAN_ARTICLE.search(before)):
            return False
        if before.strip() and (not before.rstrip().endswith(".") or before.split()[-1][:-1] in _TITLES):
            return True
        opens = lowered(word) not in normal_form.SMALL_WORDS or self._text.startswith(" is the user", found.end())
        return opens and (bool(_NAME_FOLLOWS.match(self._text, found.end())) or self._rank(word) == Rank.RARE)

    def _parts_of(self, word: str, before: str) -> list[Part]:
        if _COUNT.fullmatch(word):
            digits = re.sub(r"\D", "", word)
            self.date += [Part(normal_form.number_key(digits), Rank.SETTING, (Word(digits, True),))]
            return self.date[-1:]
        if is_unspaced(word):
            return [Part(piece, Rank.EVERYDAY, (Word(piece),)) for piece in normal_form.pieces(word)]
        if tied := _TIED.get(normal_form.word_key(word)):
            return [_word(each, Rank.TIE) for each in tied]
        if word[0].isupper() and _DATE.covers(word):
            self.date.append(_word(word, Rank.SETTING))
            return self.date[-1:]
        if _IS_BEING.covers(lowered(word)):
            self.names_a_being = True
            return [_word(word, Rank.SETTING)]
        is_small = lowered(word) in normal_form.SMALL_WORDS or (len(word) < 2 and word.islower())
        return [] if is_small else [_word(word, Rank.SETTING if _SORT.search(before) else self._rank(word))]

    def _rank(self, word: str) -> Rank:
        if sensitive_topic(word):
            return Rank.SENSITIVE
        if len(word) < 3:
            return Rank.EVERYDAY
        if not (self._english and word.isascii()):
            return Rank.KNOWN
        place = _place_of(word)
        return Rank.RARE if place is None else Rank.EVERYDAY if place < _EVERYDAY_WORDS else Rank.KNOWN

    def _add_name(self, run: Sequence[re.Match[str]], says_more: bool) -> None:
        words = [each[0] for each in run if len(each[0]) > 1 or len(run) == 1]
        opening = _OPENING.match(self._text)
        if says_more and opening and opening.end() == run[0].start() and _VERB_FOLLOWS.match(self._text, run[-1].end()):
            self.whom += [_name(word, Rank.SETTING) for word in words[:1]]
            self.parts += self.whom
            return
        whole = tuple(_name(word) for word in words)
        self.parts += whole
        self.names += [whole] if whole else []
        if len(words) > 1:
            # A person goes by either name. Of "Northgate Clinic", only the word that is no ordinary one is enough.
            lone = [word for word in words if self.names_a_being or self._rank(word) == Rank.RARE]
            self.names += [(_name(word, capital=word != words[0]),) for word in lone]
        spelt_out = {word.lower().translate(_UMLAUTS) for word in words} - {word.lower() for word in words}
        self.names += [(_name(word),) for word in spelt_out]


def _codes(text: str) -> tuple[list[Part], str]:
    """Addresses, long numbers and the like, and the text with "#" in their place."""
    parts: list[Part] = []

    def address(found: re.Match[str]) -> str:
        parts.append(
            Part(normal_form.address_key(found[0]), Rank.CODE, (Word(lowered(normal_form.words_in(found[0])[0])),))
        )
        return " # "

    def number(digits: str, written: str, shortest: int) -> str:
        if len(digits) < shortest or _YEAR.fullmatch(written):
            return written
        parts.append(Part(normal_form.number_key(digits), Rank.CODE, tuple(dict.fromkeys(_spellings(digits, written)))))
        return " # "

    text = normal_form.ADDRESS.sub(address, text)
    mixed = [word for word in normal_form.WORD.findall(text) if not word.isalpha()]
    for word, following in pairwise([*mixed, ""]):
        if len(word) > 2 and not _COUNT.fullmatch(word):
            joined = [word + following] if following and f"{word} {following}" in text else []
            parts += [_word(each, Rank.CODE) for each in (word, *joined)]
            text = text.replace(word, " # ")
    text = normal_form.GROUPS.sub(
        lambda found: number(re.sub(r"\D", "", found[0]), found[0], normal_form.SHORTEST_GROUPED), text
    )
    return parts, normal_form.AMOUNT.sub(
        lambda found: number(normal_form.digits_of(found), found[0], _SHORTEST_NUMBER), text
    )


def _spellings(digits: str, written: str) -> Iterator[Word]:
    """The index cuts a number wherever its writer did."""
    lead = digits[: len(digits) % 3 or 3]
    yield from (Word(digits[:3], prefix=True), Word(lead), Word(f"{lead}k"), Word(f"{lead}m"))
    yield from (Word(group) for group in re.findall(r"\d{3,}", written) if group.strip("0"))
    yield from (Word(digits[-length:]) for length in (3, 4, 6) if digits[-length:].strip("0"))
    if len(digits) > _LONGEST_NATIONAL:
        # A telephone number without its country's code, which has up to three digits.
        yield from (Word(f"{trunk}{digits[at : at + 3]}", prefix=True) for at in (1, 2, 3) for trunk in ("", "0"))


def _place_of(word: str) -> int | None:
    """Among English words, the commonest first."""
    word, stem, places = word.lower(), normal_form.word_key(word), english_words()
    spellings = [word, word.removesuffix("s"), f"{word}s", word.removesuffix("ed"), word.removesuffix("ing")]
    spellings += [stem, f"{stem}e", f"{stem}y"] if word.endswith(("ing", "ed", "ies")) else []
    return min((places[each] for each in spellings if each in places), default=None)


def _word(word: str, rank: Rank) -> Part:
    key = normal_form.word_key(word)
    probes = [Word(each, len(key) > 2) for each in _respelt(key.removesuffix("e") if len(key) > 3 else key)]
    rarity = _place_of(word) if rank in (Rank.EVERYDAY, Rank.KNOWN) else None
    return Part(key, rank, (*probes, Word(lowered(word))), rarity or 0)


def _name(word: str, rank: Rank = Rank.NAME, capital: bool = False) -> Part:
    key = normal_form.name_key(word, capital)
    return Part(key, rank, (*(Word(each + s) for each in _respelt(key[1:]) for s in ("", "s")), Word(lowered(word))))


def _respelt(word: str) -> list[str]:
    """The index drops accents, but leaves the letters that are more than an accent."""
    places = [(found, letter) for plain, letter in _LETTERS.items() for found in re.finditer(plain, word)]
    return [word, *(word[: found.start()] + letter + word[found.end() :] for found, letter in places)]
