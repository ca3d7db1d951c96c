"""Tells the user's words from Google's around them, such as "Prompted ", in whatever language the account has."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from inglenook.transfer.formats.gemini.records import ActivityRecord

_PROMPTED = re.compile(r"(?:Prompted|Live Prompt)(?:\s+|$)")
_BRANCHED = re.compile(r"Branched\s+")
_OTHER = re.compile(r"Created Gemini Canvas|Gave feedback|Cleared |Used |Selected preferred|Branched|Added chat from")
_CANVAS = re.compile(r"(?:Created Gemini Canvas titled\s+|(?=.{0,40}Canvas)(?=.{0,40}Gemini))(.*)")
# Most languages end their wording with a colon, and the web page puts a no-break space after it.
_MARKED = re.compile(r"[^:：\xa0\n]{2,40}(?:\xa0?:(?=\s)|：|(?=\xa0))")
_WORD_END = re.compile(r"(?<=\S)(?=\s)")
_LONGEST = 40
_MOST = 0.6
_NEARLY_ALL = 0.97
_FEW = 10


class Boilerplate:
    """Learned from a sample of the log: what nearly all its prompts begin or end with cannot be the user's."""

    def __init__(self, sample: Collection[ActivityRecord]) -> None:
        titles = [(record.title.strip(), bool(record.replies)) for record in sample]
        unknown = [(title, answered) for title, answered in titles if not _OTHER.match(title)]
        prompts = {title for title, answered in unknown if answered} or {title for title, _ in unknown}
        self._before = self._after = ""
        if not any(_PROMPTED.match(title) for title in prompts):
            self._before, self._after = _edges(prompts)

    def prompt(self, record: ActivityRecord) -> str | None:
        """None if the record is not a turn. One with a reply is kept, even in a wording that is not known."""
        title = record.title.strip()
        if found := _PROMPTED.match(title) or (_BRANCHED.match(title) if record.replies else None):
            return title[found.end() :]
        if self._before and title.startswith(self._before):
            return title.removeprefix(self._before).strip()
        if self._after and title.endswith(self._after):
            return title.removesuffix(self._after).strip()
        return title if record.replies and not canvas(record) else None


def canvas(record: ActivityRecord) -> tuple[str, str] | None:
    """The name of the canvas that the record made, and any of its text that is not in a reply."""
    first, _, rest = record.title.strip().partition("\n")
    found = _CANVAS.match(first)
    text = (record.subtitles or rest).strip()
    return (found[1].strip(), text) if found and (text or record.replies) else None


def _edges(titles: Collection[str]) -> tuple[str, str]:
    """The wording before the user's words, or else that after them."""
    few = len(titles) < _FEW
    marked = Counter(found[0] for title in titles if (found := _MARKED.match(title)))
    openings = Counter(opening for title in titles for opening in _openings(title, few))
    endings = Counter(ending for title in titles for ending in _endings(title))
    commonest = max([0, *marked.values(), *openings.values(), *endings.values()])
    enough = max(_MOST * len(titles), _NEARLY_ALL * commonest)
    for opening, count in marked.most_common(1):
        if count >= enough:
            return opening, ""
    before, after = (
        max((edge for edge, count in counts.items() if count >= max(enough, 2)), key=len, default="")
        for counts in (openings, endings)
    )
    return (before, "") if len(before) >= len(after) else ("", after)


def _openings(title: str, few: bool) -> Iterable[str]:
    """A few prompts may well open alike, so among few, a capital letter is taken to begin the user's words."""
    for end in _WORD_END.finditer(title, 0, _LONGEST):
        yield title[: end.start()]
        if few and title[end.start() :].lstrip()[:1].isupper():
            return


def _endings(title: str) -> Iterable[str]:
    return (title[at:] for at in range(max(1, len(title) - _LONGEST), len(title)) if title[at].isspace())
