"""One lookup, from the question to the layer's text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cache, partial

from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.recall import documents
from inglenook.memory.recall.candidates import Gatherer
from inglenook.memory.recall.gate import admit
from inglenook.memory.recall.layout import fit, write_chats, write_files
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.query import Query, Recalled, Scores
from inglenook.memory.recall.question import Aim, RecallQuestion
from inglenook.memory.recall.ranking import rank
from inglenook.memory.recall.readable_sources import ReadableSources
from inglenook.memory.recall.relevance import bearing
from inglenook.memory.recall.reply_openings import opening_for
from inglenook.memory.recall.timeline.answers import answer_to
from inglenook.memory.recall.timeline.events import events_of, tells_of_the_user
from inglenook.memory.recall.timeline.questions import TimelineQuestion
from inglenook.memory.recall.vectors import Probe
from inglenook.vault.search import KeywordIndex
from inglenook.vault.sources import SourceStore
from inglenook.vault.vault import Vault

_SEPARATOR = "\n\n"
_SEPARATOR_TOKENS = 4


class Lookup:
    def __init__(
        self,
        vault: Vault,
        query: Query,
        question: RecallQuestion,
        probe: Callable[[str], Probe | None],
        scores: Scores,
        count: Callable[[str], int],
    ) -> None:
        self._vault, self._query, self._question, self._scores, self._count = vault, query, question, scores, count
        self._probe = cache(probe)
        self._store = ReadableSources(vault, query.scope)
        self._today = date.fromtimestamp(query.now)

    def run(self, files: Mapping[int, int | None], in_chats: bool, asked: TimelineQuestion | None) -> Recalled:
        """`files` are this chat's documents and its project's, each with its message."""
        query = self._query
        total = max(query.budget, query.document_budget)
        budget = min(query.budget, total // 3) if files else query.budget
        chats = self._from_events(asked, budget) if asked else None
        chats = chats or (self._from_chats(budget) if in_chats else Recalled())
        if not files:
            return chats
        quoted = self._from_files(files, total - (self._count(chats.text) + _SEPARATOR_TOKENS if chats.text else 0))
        text = _SEPARATOR.join(part.text for part in (chats, quoted) if part.text)
        references, passages = quoted.references + chats.references, quoted.passages + chats.passages
        return replace(chats, text=text, references=references, passages=passages)

    def _from_chats(self, budget: int) -> Recalled:
        question = self._question
        passages = bearing(question, self._admitted(self._query, question), self._scores)
        quoted = self._quoted(passages, budget, with_dates=question.asks_time or question.period is not None)
        return replace(quoted, opening=opening_for(question, passages[: len(quoted.passages)], self._today))

    def _from_events(self, asked: TimelineQuestion, budget: int) -> Recalled | None:
        """None if the question is better left to the usual lookup."""
        # An event may have been told in this very chat, and the window does not say on which day.
        everywhere = replace(self._query, chat_id=None, window_start_id=None, overflow_facts=())
        events = events_of(asked, partial(self._admitted, everywhere), self._scores)
        passages = [event.passage for event in events if event.passage]
        answer = answer_to(asked, events, self._today)
        if not asked.is_personal and not all(map(tells_of_the_user, events)):
            return None
        if answer or (events and len(passages) == len(events)):
            return replace(self._quoted(passages, budget, with_dates=True), answer=answer)
        untold = tuple(event.name for event in events if not event.passage and asked.is_past)
        return replace(self._from_chats(budget), untold=untold) if untold else None

    def _admitted(self, query: Query, question: RecallQuestion) -> Iterator[Passage]:
        # Filtering hundreds of candidates is slow. It matters to their ranking only if the question names something
        # forgotten; otherwise it is enough to filter the few that are read.
        unfiltered = SourceStore(self._vault.db, query.scope)
        store = self._store if filter_of(self._vault).touches(question.text) else unfiltered
        gatherer = Gatherer(KeywordIndex(self._vault.db), store, query, question, self._probe(question.text))
        candidates = gatherer.gather(everywhere=query.other_chats and question.aim > Aim.GENERAL)
        return self._store.passages(admit(question, candidates, rank(question, candidates), query.chat_id))

    def _quoted(self, passages: Iterable[Passage], budget: int, with_dates: bool) -> Recalled:
        return fit(passages, partial(write_chats, self._today, with_dates), budget, self._count, trim=True)

    def _from_files(self, files: Mapping[int, int | None], budget: int) -> Recalled:
        carriers = self._vault.messages.several(filter(None, files.values()))
        asking = {message.id for message in carriers if message.text.strip() == self._query.text.strip()}
        fresh = [file for file, message_id in files.items() if message_id in asking]
        passages = documents.pick(self._question, self._store.pages(files), fresh, self._probe(self._question.text))
        return fit(passages, write_files, budget, self._count, trim=False)
