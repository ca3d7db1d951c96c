"""Keeps what is typed for each chat, has the model read it ahead, and keeps the meter in step with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from inglenook.assistant import Assistant, Context, InglenookError, MessageTooLong
from inglenook.ui.composer.composer import Composer
from inglenook.ui.kit import tasks

PAUSE_MILLISECONDS = 600


class Drafts(QObject):
    def __init__(self, assistant: Assistant, composer: Composer) -> None:
        super().__init__(composer)
        self.reads_ahead = False
        self._assistant, self._composer = assistant, composer
        self._chat_id: int | None = None
        self._temporary = False
        self._project_id: int | None = None
        self._unsaved = False
        self._measuring = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._paused)
        composer.editor.textChanged.connect(self._typed)

    def open(self, chat_id: int | None, temporary: bool, project_id: int | None) -> None:
        """Put this chat's draft away and bring out another's."""
        self.save()
        self._chat_id, self._temporary, self._project_id = chat_id, temporary, project_id
        self._show("")
        if not temporary:
            tasks.run(self, partial(self._assistant.chats.draft, chat_id), partial(self._loaded, chat_id))

    def move_to(self, chat_id: int | None, temporary: bool) -> None:
        """What is typed stays, and now belongs to this chat."""
        self._write("")
        self._chat_id, self._temporary, self._unsaved = chat_id, temporary, True
        self._pause.start()

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._write(self._composer.text())

    def close(self) -> None:
        self._pause.stop()

    def measure_soon(self) -> None:
        self._pause.start()

    def _write(self, text: str) -> None:
        tasks.run(self, partial(self._assistant.chats.save_draft, self._chat_id, text, self._temporary))

    def _loaded(self, chat_id: int | None, text: str) -> None:
        if chat_id == self._chat_id and not self._temporary and not self._composer.text():
            self._show(text)

    def _show(self, text: str) -> None:
        self._composer.editor.set_text(text)
        self._unsaved = False
        self._pause.start()

    def _typed(self) -> None:
        self._unsaved = True
        self._pause.start()
        if self.reads_ahead and not self._composer.replying and (text := self._composer.text()):
            self._assistant.typing(text)

    def _paused(self) -> None:
        self.save()
        if self._measuring:
            self._pause.start()
        else:
            self._measuring = True
            measure = partial(
                self._assistant.context,
                self._composer.text(),
                self._chat_id,
                temporary=self._temporary,
                recall=False,
                project_id=None if self._chat_id else self._project_id,
            )
            tasks.run_long(self, lambda _: _usage(measure), self._measured)

    def _measured(self, usage: tuple[int, int]) -> None:
        self._measuring = False
        self._composer.meter.set_usage(*usage)


def _usage(measure: Callable[[], Context]) -> tuple[int, int]:
    try:
        context = measure()
    except MessageTooLong as error:
        return error.tokens, max(error.room, 1)
    except InglenookError:
        return 0, 0
    return context.tokens, context.limit - context.reserve
