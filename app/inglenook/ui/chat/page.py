"""The right-hand side of the window."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from inglenook.assistant import (
    Assistant,
    Cancelled,
    Changed,
    ConsentNeeded,
    Event,
    InglenookError,
    MessageTooLong,
    ModelMissing,
    ModelState,
    Notice,
    Settings,
)
from inglenook.ui.chat.better_model import BetterModel
from inglenook.ui.chat.conversation import Conversation, Typed
from inglenook.ui.chat.doubts import DoubtBanner
from inglenook.ui.chat.header import ChatHeader
from inglenook.ui.chat.notices import Notices
from inglenook.ui.chat.server_sign import ServerSign, ask_consent
from inglenook.ui.chat.upgrade_offers import UpgradeOffers
from inglenook.ui.chat.welcome import Welcome
from inglenook.ui.composer.composer import Composer
from inglenook.ui.composer.drafts import Drafts
from inglenook.ui.composer.editor import PAGE_KEYS
from inglenook.ui.composer.files import PendingFiles
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.banner_slot import BannerSlot
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Action, column
from inglenook.ui.transcript.find_bar import FindBar
from inglenook.ui.transcript.scroller import side_margin
from inglenook.ui.transcript.transcript import Transcript


class ChatPage(QWidget):
    page_requested = Signal(str)
    """The name of a page of Settings."""

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__()
        self._servers = assistant.servers
        self._servers.ask_first()
        self._history_off = False
        self._reminder_dismissed = self._code_saved = False
        self._model_state = ModelState("loading")
        self._live: QWidget | None = None
        self.conversation = Conversation(assistant, self)
        self.header = ChatHeader(assistant, self.conversation)
        self.transcript = Transcript(assistant)
        self.find_bar = FindBar(self.transcript)
        self.welcome = Welcome()
        self.banners = BannerSlot()
        self.notices = Notices(assistant, self.banners)
        self.doubt = DoubtBanner(assistant, self.conversation)
        self.offers, self.better_model = UpgradeOffers(assistant, window), BetterModel(assistant, window)
        self.reminder, self.problem = Banner(), Banner()
        self.model_problem, self.unanswered = Banner(closable=False), Banner(closable=False)
        self.composer = Composer()
        self.server_sign = ServerSign()
        self.files = PendingFiles(self.composer)
        self.drafts = Drafts(assistant, self.composer)
        self._lay_out()
        self._connect_conversation()
        self._connect_parts()

    def open_message(self, chat_id: int, message_id: int | None = None) -> None:
        if chat_id != self.conversation.chat_id:
            self.conversation.open(chat_id)
        if message_id:
            self.conversation.show_branch(message_id)
            self.conversation.load_all(partial(self.transcript.reveal, message_id))

    def begin_find(self) -> None:
        if not self.conversation.is_new:
            self.conversation.load_all()
            self.find_bar.begin()

    def apply_settings(self, settings: Settings) -> None:
        self._history_off = settings.history == "off"
        self._code_saved = settings.recovery_code_saved
        self._show_reminder()
        self._show_mode()

    def restore_banners(self) -> None:
        """A banner that led to Settings comes back if its cause was not mended there."""
        self._show_reminder()
        self._show_model_state(self._model_state)

    def hear(self, event: Event) -> None:
        if isinstance(event, Notice) and event.kind == "doubt":
            self.doubt.hear(event)
        elif isinstance(event, Notice) and event.kind in ("working", "hazard"):
            self.conversation.show_beside_reply(event)
        elif isinstance(event, Notice):
            self.notices.add(event)
        elif isinstance(event, ModelState):
            self._show_model_state(event)
        elif isinstance(event, Changed):
            self.offers.hear(event)
            if event.topics & {"facts", "chats"}:
                self.doubt.refresh()
            if "models" in event.topics:
                self.header.models.refresh()
            if event.topics & {"chats", "messages", "models"} and event.chat_id in (None, self.conversation.chat_id):
                self.conversation.reload()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing anywhere in the chat goes to the composer."""
        if event.text() and event.text().isprintable() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.composer.setFocus()
            self.composer.editor.insertPlainText(event.text())
        elif event.key() in PAGE_KEYS:
            self.transcript.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.conversation.stop()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        self.composer.editor.fit()

    def _lay_out(self) -> None:
        self.banners.add_news(self.problem)
        self.banners.add(self.model_problem, self.unanswered, self.doubt, self.better_model, self.offers, self.reminder)
        self._top = column(self.find_bar)
        self._bottom = column(self.banners, self.composer, self.server_sign, spacing=6)
        self._layout = column(self.header, self._top, self.transcript, self.welcome, self._bottom, STRETCH, spacing=0)
        self._layout.setStretchFactor(self.transcript, 1)
        self._layout.setStretchFactor(self.welcome, 4)
        self.setLayout(self._layout)

    def _centre(self) -> None:
        margin = side_margin(self.width())
        self._top.setContentsMargins(margin, 0, margin, 0)
        self._bottom.setContentsMargins(margin - 8, 4, margin - 8, 16)

    def _connect_conversation(self) -> None:
        conversation, requests = self.conversation, self.transcript.requests
        conversation.switched.connect(self._switched)
        conversation.renamed.connect(self._renamed)
        conversation.changed.connect(self._show)
        conversation.began.connect(self._began)
        conversation.refused.connect(self._refused)
        conversation.consent_needed.connect(self._ask_consent)
        requests.edit.connect(conversation.edit)
        requests.edit_cancelled.connect(self.composer.setFocus)
        requests.regenerate.connect(conversation.regenerate)
        requests.carry_on.connect(conversation.carry_on)
        requests.show_version.connect(conversation.show_branch)
        requests.answer.connect(lambda text: conversation.send(Typed(text)))
        requests.open_message.connect(self.open_message)
        self.transcript.earlier_wanted.connect(conversation.load_all)
        self.composer.stop_requested.connect(conversation.stop)

    def _connect_parts(self) -> None:
        self.composer.send_requested.connect(self._send)
        self.composer.editor.recalled.connect(self.transcript.edit_last)
        self.files.refused.connect(self.problem.show_error)
        self.find_bar.closed.connect(self.composer.setFocus)
        self.reminder.dismissed.connect(self._dismiss_reminder)
        for part in (self.notices, self.header.models):
            part.page_requested.connect(self.page_requested)
        for failed in (self.notices.failed, self.header.models.failed, self.doubt.failed, self.offers.failed):
            failed.connect(self.problem.show_error)
        theme().changed.connect(self._centre)

    def _show_reminder(self) -> None:
        if self._code_saved or self._reminder_dismissed:
            self.reminder.hide()
        else:
            text = tr("Save your recovery code. It is your way back in if you are ever locked out.")
            self.reminder.show_notice(
                text, (tr("Save it now"), partial(self.page_requested.emit, "security")), icon="key"
            )

    def _dismiss_reminder(self) -> None:
        self._reminder_dismissed = True

    def _switched(self) -> None:
        self.find_bar.dismiss()
        self.problem.hide()
        self.notices.leave_chat()
        self.transcript.set_entries([])
        self.transcript.follow_end()
        self.drafts.open(self.conversation.chat_id, self.conversation.temporary, self.conversation.project_id)
        self._show()
        self.composer.setFocus()

    def _renamed(self) -> None:
        self.drafts.move_to(self.conversation.chat_id, self.conversation.temporary)
        self._show_mode()

    def _began(self) -> None:
        self.problem.hide()
        self.transcript.show_end()
        self.composer.setFocus()

    def _show(self) -> None:
        conversation, chat = self.conversation, self.conversation.contents.chat
        self._show_mode()
        window_start_id = chat.window_start_id if chat else None
        self.transcript.set_entries(conversation.entries, window_start_id, conversation.turn is not None)
        self._show_live(conversation.turn.live if conversation.turn else None)
        self._show_unanswered()
        if not self.model_problem.isHidden():
            self._show_model_state(self._model_state)
        self.composer.set_replying(conversation.turn is not None)
        if not conversation.turn:
            self.drafts.measure_soon()

    def _show_mode(self) -> None:
        is_new = self.conversation.is_new
        self.header.refresh(self._history_off)
        contents = self.conversation.contents
        self.welcome.refresh(self.conversation.temporary, self._history_off, contents.project, contents.server)
        self.server_sign.refresh(contents.server)
        self.welcome.setVisible(is_new)
        self.transcript.setVisible(not is_new)
        self._layout.setStretch(self._layout.count() - 1, 4 if is_new else 0)

    def _show_live(self, live: QWidget | None) -> None:
        if self._live is not None and self._live is not live:
            self._live.hide()
        self._live = live
        if live is not None:
            if self.transcript.footer_items.indexOf(live) < 0:
                self.transcript.footer_items.insertWidget(0, live)
            live.show()

    def _show_unanswered(self) -> None:
        conversation = self.conversation
        last = conversation.entries[-1].message if conversation.entries and not conversation.turn else None
        retry = (tr("Retry"), partial(conversation.regenerate, last.id if last else 0))
        if last and conversation.failure:
            self.unanswered.show_error(conversation.failure, retry, *self._way_out(retry[1]))
        elif last and last.role == "user" and not last.withheld:
            self.unanswered.show_notice(tr("This message has no reply yet."), retry)
        else:
            self.unanswered.hide()

    def _way_out(self, then: Action = lambda: None) -> list[tuple[str, Action]]:
        """What to offer when a server fails."""

        def failed(error: InglenookError) -> None:
            self._show_unanswered()
            self.problem.show_error(
                _for_the_window(str(error)), (tr("Choose a model"), partial(self.page_requested.emit, "models"))
            )

        leave = partial(tasks.run, self, self._servers.use_local, lambda _: then(), failed)
        return [(tr("Use the local model"), leave)] if self.conversation.contents.server else []

    def _ask_consent(self, needed: ConsentNeeded, send: Action, typed: Typed | None) -> None:
        ask_consent(self, self._servers, needed, send).rejected.connect(partial(self._refused, Cancelled(), typed))

    def _show_model_state(self, state: ModelState) -> None:
        self._model_state = state
        self.drafts.reads_ahead = state.state in ("loading", "ready")
        self.header.models.show_state(state)
        choose = (tr("Choose a model"), partial(self.page_requested.emit, "models"))
        if state.state == "missing":
            self.model_problem.show_notice(_for_the_window(state.problem), choose, icon="model")
        elif state.state == "failed":
            self.model_problem.show_error(
                state.problem, (tr("Retry"), self.conversation.attend), *self._way_out(), choose
            )
        else:
            self.model_problem.hide()
        if state.state == "ready":
            self.drafts.measure_soon()

    def _send(self, as_document: bool = False) -> None:
        if self.conversation.turn:
            return
        if self.files.reading:
            self.problem.show_notice(tr("A file is still being read. Send again when it is ready, or remove it."))
            return
        typed = Typed(self.composer.text(), self.files.take())
        if not typed.text.strip() and not typed.files:
            self.problem.show_notice(tr("The message is empty. Type something, then send it."))
            return
        self.composer.editor.clear()
        self.conversation.send(replace(typed, as_document=as_document))

    def _refused(self, error: InglenookError, typed: Typed | None) -> None:
        if typed:
            self.composer.editor.set_text("\n".join(filter(None, (typed.text, self.composer.text()))))
            self.files.put_back(typed.files)
        if isinstance(error, MessageTooLong):
            as_document = (tr("Send as a document"), partial(self._send, as_document=True))
            self.problem.show_notice(str(error), as_document, (tr("Shorten it"), self.composer.setFocus), icon="file")
        elif isinstance(error, ModelMissing):
            self._show_model_state(ModelState("missing", str(error)))
            self.banners.bring_forward(self.model_problem)
        elif not isinstance(error, Cancelled):
            self.problem.show_error(error)


def _for_the_window(problem: str) -> str:
    """Without the advice that is meant for the command line."""
    advice, command_line, _ = problem.partition(", or run: ")
    return f"{advice}." if command_line else problem
