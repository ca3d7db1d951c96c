"""Which chat is open, what it holds, and the replies that are being written in it and in others."""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal

from inglenook.assistant import (
    Assistant,
    Attachment,
    Chat,
    ConsentNeeded,
    Entry,
    File,
    NotFound,
    Notice,
    Options,
    Project,
    Reply,
    ReplyFailed,
    Server,
    Work,
)
from inglenook.ui.chat.pending_reply import Ask, PendingReply
from inglenook.ui.kit import tasks
from inglenook.ui.kit.widgets import Action, discard

TAIL = 24


@dataclass(frozen=True)
class Typed:
    """What the composer held when Send was pressed."""

    text: str
    files: list[File] = field(default_factory=list)
    as_document: bool = False


@dataclass(frozen=True)
class ChatContents:
    chat: Chat | None = None
    entries: list[Entry] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    project: Project | None = None
    server: Server | None = None


class Conversation(QObject):
    switched = Signal()
    """Another chat was opened."""
    renamed = Signal()
    """The same chat goes by another `chat_id` or `temporary`: its first message was saved, or the switch was moved."""
    changed = Signal()
    began = Signal()
    refused = Signal(object, object)
    """An error that stored nothing, and the `Typed` to hand back, if any."""
    consent_needed = Signal(object, object, object)
    """The `ConsentNeeded`, the call that sends after all, and the `Typed` to hand back otherwise, if any."""

    def __init__(self, assistant: Assistant, parent: QObject) -> None:
        super().__init__(parent)
        self.chat_id: int | None = None
        self.temporary = False
        self.project_id: int | None = None
        self.contents = ChatContents()
        self.turn: PendingReply | None = None
        self.failure = ""
        self._assistant = assistant
        self._turns: list[PendingReply] = []
        self._visit = 0
        self._last = TAIL

    @property
    def entries(self) -> list[Entry]:
        return self.turn.above_reply(self.contents.entries) if self.turn else self.contents.entries

    @property
    def is_new(self) -> bool:
        return self.chat_id is None and self.turn is None

    def open(self, chat_id: int | None, temporary: bool = False, project_id: int | None = None) -> None:
        """`project_id` is where a new chat will begin."""
        chat = self.contents.chat
        if self.turn and (self.temporary or (chat and chat.mode != "saved")):
            self.turn.abandon()
        self._visit += 1
        self.project_id = project_id
        self.chat_id, self.temporary, self.failure = chat_id, temporary, ""
        self.contents = ChatContents(server=self.contents.server)  # Its sign must not blink while the chat is read.
        self.turn = next((turn for turn in self._turns if chat_id and turn.chat_id == chat_id), None)
        self._last = TAIL
        self.switched.emit()
        self.reload()
        self.attend()

    def set_temporary(self, temporary: bool) -> None:
        if self.is_new:
            self.temporary = temporary
            self.attend()
            self.renamed.emit()
        else:
            self.open(None, temporary, self.project_id)

    def attend(self) -> None:
        """Tell the assistant where the user is, which also has it get the model ready."""
        tasks.run(self, partial(self._assistant.open_chat, self.chat_id, self.temporary, self.project_id))

    def reload(self, then: Action | None = None) -> None:
        read = partial(_read, self._assistant, self.chat_id, self._last, self.project_id)
        tasks.run(self, read, partial(self._loaded, self._visit, self.chat_id, then))

    def load_all(self, then: Action | None = None) -> None:
        if self._last > 0 and (then or len(self.contents.entries) >= self._last):
            self._last = -1
            self.reload(then)
        elif then:
            self.reload(then)

    def show_branch(self, message_id: int) -> None:
        if not self.turn:
            tasks.run(self, partial(self._assistant.chats.show_branch, message_id))

    def send(self, typed: Typed) -> None:
        chat_id, temporary = self.chat_id, self.temporary
        project_id = None if chat_id else self.project_id

        def ask(options: Options, work: Work) -> Reply:
            return self._assistant.send(
                typed.text,
                chat_id,
                temporary=temporary,
                project_id=project_id,
                files=typed.files,
                long_text_as_document=typed.as_document,
                options=options,
                work=work,
            )

        cut = self.entries[-1].message.id + 1 if self.entries else 0
        self._begin(ask, cut, typed.text.strip(), typed=typed)

    def edit(self, message_id: int, text: str) -> None:
        self._begin(partial(self._assistant.edit, message_id, text), message_id, text.strip(), typed=Typed(text))

    def regenerate(self, message_id: int) -> None:
        self._begin(partial(self._assistant.regenerate, message_id), self._after_question(message_id))

    def carry_on(self, message_id: int) -> None:
        opening = next((entry.message.text for entry in self.entries if entry.message.id == message_id), "")
        ask = partial(self._assistant.continue_reply, message_id)
        self._begin(ask, self._after_question(message_id), opening=opening)

    def show_beside_reply(self, notice: Notice) -> None:
        for turn in self._turns:
            if turn.chat_id == notice.chat_id:
                turn.live.show_card(notice)

    def stop(self) -> None:
        if self.turn:
            self.turn.stop()

    def stop_in(self, chat_id: int) -> None:
        for turn in self._turns:
            if turn.chat_id == chat_id:
                turn.stop()

    def _after_question(self, message_id: int) -> int:
        asked = [each.message.id for each in self.entries if each.message.role == "user"]
        return max((each + 1 for each in asked if each <= message_id), default=message_id)

    def _begin(
        self, ask: Ask, cut: int, text: str | None = None, *, opening: str = "", typed: Typed | None = None
    ) -> None:
        if self.turn:
            return
        turn = self.turn = PendingReply(self, self.chat_id, cut, text, opening)
        turn.sent.connect(partial(self._sent, turn))
        again = partial(self._begin, ask, cut, text, opening=opening, typed=typed)
        turn.ended.connect(partial(self._ended, turn, typed, again))
        self._turns.append(turn)
        self.failure = ""
        turn.start(ask)
        self.changed.emit()
        self.began.emit()

    def _sent(self, turn: PendingReply) -> None:
        if turn is self.turn and self.chat_id is None:
            self.chat_id = turn.chat_id
            self.renamed.emit()

    def _ended(self, turn: PendingReply, typed: Typed | None, again: Action) -> None:
        error = None if turn.abandoned else turn.error
        if isinstance(error, ConsentNeeded) and turn is self.turn:
            self.consent_needed.emit(error, again, typed)
        elif error and not isinstance(error, ReplyFailed):
            self.refused.emit(error, typed if turn.unsent else None)
        elif error and turn is self.turn:
            self.failure = str(error)
        # The saved reply replaces the live one in a single step.
        read = partial(_read, self._assistant, turn.chat_id, self._last, self.project_id)
        tasks.run(self, read, partial(self._retire, turn), lambda _: self._retire(turn, None))

    def _retire(self, turn: PendingReply, contents: ChatContents | None) -> None:
        self._turns.remove(turn)
        if turn is self.turn:
            self.turn = None
            self.contents = contents or self.contents
            self.changed.emit()
        discard(turn.live)
        turn.deleteLater()

    def _loaded(self, visit: int, chat_id: int | None, then: Action | None, contents: ChatContents | None) -> None:
        if (visit, chat_id) != (self._visit, self.chat_id):
            return
        if contents is None:
            self.open(None)
            return
        self.contents = contents
        self.project_id = contents.project.id if contents.project else None
        self.changed.emit()
        if then:
            then()


def _read(assistant: Assistant, chat_id: int | None, last: int, project_id: int | None) -> ChatContents | None:
    """None if the chat has gone, or the project that a new one was to begin in."""
    chats, projects, server_for = assistant.chats, assistant.projects, assistant.servers.in_use
    try:
        if chat_id is None:
            return ChatContents(project=projects.get(project_id) if project_id else None, server=server_for(project_id))
        chat = chats.get(chat_id)
        project = projects.get(chat.project_id) if chat.project_id else None
        entries = chats.transcript(chat_id, last)
        return ChatContents(chat, entries, chats.attachments(chat_id), project, server_for(chat.project_id))
    except NotFound:
        return None
