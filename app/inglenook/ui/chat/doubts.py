"""“Is this still true?”, asked beside the reply."""

from functools import partial

from PySide6.QtCore import Signal

from inglenook.assistant import Assistant, Doubt, InglenookError, NotFound, Notice
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.chat.conversation import Conversation
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.text import isolated, shortened, tr


class DoubtBanner(Banner):
    """One question at a time, for as long as it is open: those that this chat raised, and new ones that no chat did.

    The rest, and any that are dismissed here, wait in the Memory pane.
    """

    failed = Signal(object)

    def __init__(self, assistant: Assistant, conversation: Conversation) -> None:
        super().__init__()
        self._facts, self._conversation = assistant.facts, conversation
        self._doubts: list[Doubt] = []
        self._chatless: set[int] = set()
        self._dismissed: set[tuple[int, float]] = set()
        self._asked: tuple[int, str] | None = None
        self._reading = self._again = False
        self.dismissed.connect(self._dismiss)
        conversation.switched.connect(self._switched)
        conversation.renamed.connect(self._show_next)

    def hear(self, notice: Notice) -> None:
        if notice.chat_id is None:
            self._chatless.update(fact.id for fact in notice.facts)
        self.refresh()

    def refresh(self) -> None:
        """One read at a time, since learning from an import reports a change for every message."""
        self._again = self._reading
        if not self._reading:
            self._reading = True
            tasks.run(self, self._facts.doubts, self._arrived, lambda _: self._arrived([]))

    def _arrived(self, doubts: list[Doubt]) -> None:
        self._reading, self._doubts = False, doubts
        self._show_next()
        if self._again:
            self.refresh()

    def _switched(self) -> None:
        self._chatless.clear()
        self._show_next()
        self.refresh()

    def _here(self) -> list[Doubt]:
        chat_id = self._conversation.chat_id
        return [
            doubt
            for doubt in self._doubts
            if doubt.reason == "changed"
            and (doubt.fact.id, doubt.raised) not in self._dismissed
            and (doubt.fact.id in self._chatless or (chat_id is not None and chat_id == _raised_in(doubt)))
        ]

    def _show_next(self) -> None:
        if not (here := self._here()):
            self.hide()
            return
        # A question that the user is reading keeps its place when another arrives.
        asked_id = self._asked[0] if self._asked else None
        fact = next((doubt.fact for doubt in here if doubt.fact.id == asked_id), here[0].fact)
        question = tr("Is this still true?")
        if len(here) > 1:
            question += " " + tr("({count} more to come)").format(count=len(here) - 1)
        text = f"{question}\n{isolated(shortened(as_line(fact.text), 200))}"
        if self.isHidden() or self._asked != (fact.id, text):
            self._asked = (fact.id, text)
            yes, no = (partial(self._answer, fact.id, still_true) for still_true in (True, False))
            self.show_notice(text, (tr("Yes"), yes), (tr("Not any more"), no), icon="memory")

    def _answer(self, fact_id: int, still_true: bool) -> None:
        def failed(error: InglenookError) -> None:
            if not isinstance(error, NotFound):  # It was answered elsewhere.
                self.failed.emit(error)
            self.refresh()

        tasks.run(self, partial(self._facts.answer, fact_id, still_true), on_error=failed)

    def _dismiss(self) -> None:
        self._dismissed.update((doubt.fact.id, doubt.raised) for doubt in self._here())


def _raised_in(doubt: Doubt) -> int | None:
    """What "Remember that…" contradicts is found later, from the fact and not from its message."""
    return doubt.chat_id or (doubt.successor.chat_id if doubt.successor else None)
