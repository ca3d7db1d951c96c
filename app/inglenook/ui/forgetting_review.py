"""The review of a forgetting: what went, what was hidden, and what may say the same in other words."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from inglenook.assistant import Assistant, Fact, Forgetting, InglenookError, Mention, Notice
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import date_text, isolated, shortened, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import Action, button, column, label

_MOST_FACTS, _MOST_MENTIONS = 4, 500


def review_actions(parent: QWidget, assistant: Assistant, notice: Notice) -> list[tuple[str, Action]]:
    """For a notice's banner: Review, if it tells of a forgetting."""
    if not notice.forgetting:
        return []
    return [(tr("Review"), partial(ForgettingReview, parent.window(), assistant, notice.forgetting, notice.undo))]


class ForgettingReview(QuestionDialog):
    """Opens itself."""

    def __init__(self, parent: QWidget, assistant: Assistant, forgetting: Forgetting, undo: int | None) -> None:
        body = QWidget()
        advice = tr("Your chats are unchanged, and you can still read them. The model is no longer shown these words.")
        super().__init__(parent, tr("What was forgotten"), advice, tr("Done"), extra=body, cancellable=False)
        self._forgetting = forgetting
        self._offered: list[Mention] = []
        self._summary, self._near_advice = label(role="heading"), label(role="muted")
        self._problem, self._progress = Banner(closable=False), ProgressRow()
        self.hidden, self.near = _list(tr("Hidden mentions")), _list(tr("Similar passages"))
        self._hide_button = button(tr("Hide these too"), self._hide)
        layout = column(self._summary, *_lines(tr("Forgotten: {}"), forgetting.facts))
        for part in (*_lines(tr("Kept: {}"), forgetting.kept), self.hidden):
            layout.addWidget(part)
        layout.addSpacing(8)
        for part in (label(tr("Did I miss anything?"), "heading"), self._near_advice, self._progress, self.near):
            layout.addWidget(part)
        layout.addWidget(self._problem)
        body.setLayout(layout)
        self.buttons.insertWidget(1, self._hide_button)
        if undo is not None:
            self.buttons.insertWidget(0, button(tr("Undo"), partial(self._undo, partial(assistant.undo, undo))))
        self.near.itemChanged.connect(lambda: self._hide_button.setEnabled(bool(self._ticked())))
        self.finished.connect(self._progress.cancel)
        self._refresh()
        self.resize(theme().px(640), theme().px(620))
        self.open()

    def _refresh(self) -> None:
        mentions = self._forgetting.mentions
        self._summary.setText(self._forgetting.summary)
        self.hidden.clear()
        self.hidden.addItems([_text(mention) for mention in mentions[:_MOST_MENTIONS]])
        if len(mentions) > _MOST_MENTIONS:
            self.hidden.addItem(tr("…and {:,} more.").format(len(mentions) - _MOST_MENTIONS))
        self.hidden.setVisible(bool(mentions))
        self._offer([])
        self._near_advice.clear()
        self._progress.start(tr("Looking for similar passages"), self._forgetting.near, self._offer, self._failed)

    def _offer(self, passages: list[Mention]) -> None:
        self._offered = passages
        self.near.clear()
        for passage in passages:
            QListWidgetItem(_text(passage), self.near).setCheckState(Qt.CheckState.Unchecked)
        self.near.setVisible(bool(passages))
        self._hide_button.setVisible(bool(passages))
        self._hide_button.setEnabled(False)
        some = tr("These may say the same in other words. Tick any that should be hidden.")
        self._near_advice.setText(some if passages else tr("I found nothing else that is near in meaning."))

    def _ticked(self) -> list[Mention]:
        states = (self.near.item(at).checkState() for at in range(self.near.count()))
        return [each for each, state in zip(self._offered, states, strict=False) if state == Qt.CheckState.Checked]

    def _hide(self) -> None:
        self._hide_button.setEnabled(False)
        tasks.run(self, partial(self._forgetting.hide, self._ticked()), lambda _: self._refresh(), self._failed)

    def _undo(self, undo: Action) -> None:
        tasks.run(self, undo, lambda _: self.accept(), self._failed)

    def _failed(self, error: InglenookError) -> None:
        self._problem.show_error(error)


def _list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setWordWrap(True)
    made.setTextElideMode(Qt.TextElideMode.ElideNone)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    made.setResizeMode(QListWidget.ResizeMode.Adjust)
    return made


def _lines(form: str, facts: Iterable[Fact]) -> list[QWidget]:
    texts = [shortened(f"{as_line(fact.text).rstrip('.')}.", 160) for fact in facts]
    more = [tr("…and {:,} more.").format(len(texts) - _MOST_FACTS)] if len(texts) > _MOST_FACTS else []
    return [label(form.format(" ".join([*texts[:_MOST_FACTS], *more])), selectable=True)] if texts else []


def _text(mention: Mention) -> str:
    writers = {"user": tr("You"), "assistant": tr("Inglenook"), "document": tr("A file"), "summary": tr("A summary")}
    writers["title"] = tr("A title")
    where = f"{writers[mention.writer]} · {isolated(shortened(mention.title, 48))} · {date_text(mention.when)}"
    return f"“{shortened(mention.text, 700)}”\n{where}"
