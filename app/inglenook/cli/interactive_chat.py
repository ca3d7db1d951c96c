"""`chat`: a conversation in the terminal."""

import sys
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer

from inglenook.assistant import (
    Assistant,
    Cancelled,
    Event,
    File,
    InglenookError,
    MessageTooLong,
    Notice,
    ReplyFailed,
    get_model,
)
from inglenook.cli.ask import (
    InChat,
    InProject,
    Temporary,
    describe,
    show_context,
    show_warning,
    streamed,
    with_consent,
)
from inglenook.cli.console import interactive, progress, remark
from inglenook.cli.forgetting_review import show_review
from inglenook.cli.memory import show_facts
from inglenook.cli.models import describe_offer, use_server
from inglenook.cli.projects import project_id
from inglenook.cli.unlocking import open_assistant
from inglenook.engine.server.endpoint import is_address

_HELP = """/new           start a new chat
/temporary     start a chat that reads no memory and is not saved
/memory        list what is remembered
/context       show what the model is given
/attach FILE   send a document with the next message
/retry         answer the last message again
/local         stop using a server, and use the model on this computer
/review        see what the last forgetting hid, and hide more
/undo          take back the last change to memory
/quit          leave (so does Ctrl-D). Ctrl-C stops a reply."""


def chat(chat: InChat = None, project: InProject = None, temporary: Temporary = False) -> None:
    """Chat in the terminal."""
    with open_assistant() as assistant:
        _ensure_model(assistant)
        place = project_id(assistant, project) or (assistant.chats.get(chat).project_id if chat else None)
        conversation = _Conversation(assistant, chat and assistant.chats.get(chat).id, temporary, place)
        conversation.run()
        assistant.learning.stop()
        if assistant.learning.queue().own_chats and not assistant.settings().learning_paused:
            remark("Learning from this chat. Ctrl-C leaves that for next time.")
            with suppress(Cancelled), progress(bar=sys.stderr.isatty()) as work:
                assistant.learning.run("facts", work, backlog=False)
        conversation.show_notices(undoable=False)


def _ensure_model(assistant: Assistant) -> None:
    try:
        if assistant.models.active():
            return
    except InglenookError as error:
        if not interactive():
            raise
        remark(str(error))
    if not interactive():
        raise InglenookError("No model is installed yet. Run: inglenook models get")
    offers = {offer.id: offer for offer in assistant.models.offers()}
    remark("Inglenook needs a model. It is downloaded once, and then works offline.\n")
    remark("\n\n".join(map(describe_offer, offers.values())) + "\n")
    default = max(offers.values(), key=lambda offer: (offer.installed, offer.recommended)).id
    while True:
        question = "Which one? Or give the path of your own GGUF file, or your server’s http:// address"
        choice = typer.prompt(question, default, err=True).strip(" '\"")
        try:
            if choice in offers:
                with progress() as work:
                    choice = get_model(choice, work, remark)
            use_server(assistant, choice) if is_address(choice) else assistant.models.use(choice)
            return
        except InglenookError as error:
            remark(str(error))


def _allow_line_editing() -> None:
    """The history of lines stays in memory."""
    if sys.platform != "win32" and interactive():
        with suppress(ImportError):
            import readline

            # Python turns this off, and each line of a paste would be sent as a message of its own.
            if "libedit" not in (readline.__doc__ or ""):
                readline.parse_and_bind("set enable-bracketed-paste on")


class _Conversation:
    def __init__(self, assistant: Assistant, chat_id: int | None, temporary: bool, project_id: int | None) -> None:
        self._assistant, self._chat_id, self._temporary = assistant, chat_id, temporary
        self._project_id = project_id
        self._files: list[File] = []
        self._undo: int | None = None
        self._forgotten: Notice | None = None
        self._notices: deque[Notice] = deque()
        assistant.subscribe(self._on_event)

    def run(self) -> None:
        _allow_line_editing()
        self._assistant.open_chat(self._chat_id, self._temporary, self._project_id)
        self._assistant.start()
        if interactive():
            self._assistant.servers.ask_first()
        server = self._assistant.servers.in_use(self._project_id)
        where = f"This chat goes to the server at {server.host}." if server else "Nothing leaves this computer."
        remark(f"Type a message, or /help. {where}")
        if self._project_id:
            remark(f"This chat, and any new one, is in “{self._assistant.projects.get(self._project_id).name}”.")
        while (line := self._read()) not in (None, "/quit", "/exit"):
            try:
                if line:
                    self._obey(line)
            except ReplyFailed as error:
                self._chat_id, self._files = error.chat_id, []
                way_out = " /local uses the local model." if self._assistant.servers.in_use(self._project_id) else ""
                remark(f"{error} Your message is kept: /retry asks again.{way_out}")
            except InglenookError as error:
                remark(str(error))

    def show_notices(self, undoable: bool = True) -> None:
        while self._notices:
            notice = self._notices.popleft()
            self._undo = notice.undo or self._undo
            self._forgotten = notice if notice.forgetting else self._forgotten
            offers = (" · /review" if notice.forgetting else "") + (" · /undo" if notice.undo else "")
            remark(f"[{describe(notice)}{offers if undoable else ''}]")

    def _read(self) -> str | None:
        # Notices from background learning wait for this moment, so as not to land in the middle of a line.
        self.show_notices()
        server = self._assistant.servers.in_use(self._project_id)
        you = f"You (to {server.host})" if server else "You"
        try:
            return input(f"\n{you}: " if interactive() else "").strip()
        except (EOFError, KeyboardInterrupt):
            remark("")
            return None

    def _on_event(self, event: Event) -> None:
        show_warning(event)
        if isinstance(event, Notice) and event.kind != "warning":
            self._notices.append(event)

    def _obey(self, line: str) -> None:
        assistant = self._assistant
        match line.split(maxsplit=1):
            case ["/new" | "/temporary" as name]:
                self._chat_id, self._temporary, self._files = None, name == "/temporary", []
                assistant.open_chat(None, self._temporary, self._project_id)
                remark("A temporary chat: it reads no memory and is not saved." if self._temporary else "A new chat.")
            case ["/memory"]:
                show_facts(assistant.facts.listed("active", "proposed"), assistant.projects.names())
            case ["/context", *text]:
                show_context(
                    assistant.context(
                        "".join(text), self._chat_id, temporary=self._temporary, project_id=self._project_id
                    )
                )
            case ["/attach", path]:
                self._files.append(File.from_path(Path(path.strip(" '\"")).expanduser()))
                remark(f"“{self._files[-1].name}” goes with your next message.")
            case ["/retry"] if self._chat_id:
                last = assistant.chats.messages(self._chat_id)[-1].id
                with_consent(assistant, partial(streamed, partial(assistant.regenerate, last)))
            case ["/local"]:
                assistant.servers.use_local()
                remark("The model on this computer answers from now on.")
            case ["/undo"] if self._undo:
                token, self._undo = self._undo, None
                self._forgotten = None if self._forgotten and self._forgotten.undo == token else self._forgotten
                assistant.undo(token)
                remark("Undone.")
            case ["/review"] if self._forgotten:
                if not show_review(assistant, self._forgotten):
                    self._undo = None if self._undo == self._forgotten.undo else self._undo
                    self._forgotten = None
            case ["/retry" | "/review" | "/undo" as name]:
                remark(f"There is nothing to {name[1:]}.")
            case [word] if word.startswith("/") and word[1:].isalpha():
                remark(_HELP)
            case _:
                self._send(line)

    def _send(self, text: str, as_document: bool = False) -> None:
        send = partial(
            self._assistant.send,
            text,
            self._chat_id,
            temporary=self._temporary,
            project_id=self._project_id,
            files=self._files,
        )
        try:
            reply = with_consent(self._assistant, partial(streamed, partial(send, long_text_as_document=as_document)))
        except MessageTooLong as error:
            if as_document or not interactive() or not typer.confirm(f"{error} Send it as a document?", err=True):
                raise
            self._send(text, as_document=True)
        else:
            self._chat_id, self._files = reply.chat_id, []
