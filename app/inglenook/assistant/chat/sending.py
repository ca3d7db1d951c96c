"""Sending a message, and asking again."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from inglenook.assistant.chat import attachments, document_summaries
from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.attachments import File
from inglenook.assistant.chat.memory_requests import MemoryRequests, Outcome
from inglenook.assistant.chat.outgoing import outgoing_in
from inglenook.assistant.chat.replying import NewReplyWriter, Options, Reply
from inglenook.assistant.chat.tool_use import ToolUse
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.input_cleaning import storable
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.server_routing import ServerRouting
from inglenook.errors import Cancelled, InglenookError
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.prompt.assembler import Outgoing
from inglenook.memory.prompt.layers.message import Enclosure, enclosures_in
from inglenook.memory.prompt.layers.summaries import opening_title
from inglenook.memory.recall import IndexingFailed
from inglenook.vault.records import ChatMode, Message
from inglenook.work import Work

_INDEX_STEPS_BEFORE_REPLY = 4


class ReplyFailed(InglenookError):
    """The message is saved but has no whole reply. `Assistant.regenerate(message_id)` tries again."""

    def __init__(self, cause: InglenookError, asked: Message) -> None:
        super().__init__(str(cause))
        self.chat_id, self.message_id = asked.chat_id, asked.id


def message_text(text: str, files: Sequence[object] = ()) -> str:
    if text := storable(text):
        return text
    if files:
        return "Summarise this."
    raise InglenookError("The message is empty. Type something, then send it.")


class Sender:
    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        router: ModelRouter,
        server_routing: ServerRouting,
        assemblers: Assemblers,
        requests: MemoryRequests,
        tools: ToolUse,
        new_writer: NewReplyWriter,
    ) -> None:
        self._vaults, self._activity, self._events = vaults, activity, events
        self._router, self._server_routing, self._assemblers = router, server_routing, assemblers
        self._requests, self._tools, self._new_writer = requests, tools, new_writer
        self._vault = vaults.saved

    def send(self, outgoing: Outgoing, files: Sequence[File], options: Options, work: Work) -> Reply:
        """Whatever is raised before `options.on_sent` is called has stored nothing."""
        with self._replying(outgoing.chat_id):
            parent = outgoing.home.messages.find(outgoing.parent_id or 0)
            enclosures: Sequence[Enclosure] = ()
            if files or not self._requests.needs_no_model(outgoing.text, parent):
                enclosures = self._fit(replace(outgoing, reserve=options.max_tokens or 0), files)
            asked = self._store(outgoing, files, enclosures)
            if options.on_sent:
                options.on_sent(asked)
            self._events.changed("chats", "messages", "summaries", "learning", chat_id=asked.chat_id)
            notices = [
                self._events.notify(
                    Notice("document", attachments.what_happened(file, bool(each.text)), chat_id=asked.chat_id)
                )
                for file, each in zip(files, enclosures, strict=True)
            ]
            return self._answer(asked, options, work, notices, obey=True)

    def edit(self, message_id: int, text: str, options: Options, work: Work) -> Reply:
        home = self._vaults.home_of(message_id)
        old = home.messages.get(message_id)
        if old.role != "user":
            raise InglenookError("Only your own messages can be edited. Regenerate the reply instead.")
        files = [
            File.from_bytes(each.name, b"".join(home.attachments.content(each.id)), work)
            for each in home.attachments.in_chat(old.chat_id)
            if each.message_id == old.id and each.size and home.attachments.pages(each.id)
        ]
        outgoing = outgoing_in(self._vaults, old.chat_id, message_text(text, files), temporary=False)
        return self.send(replace(outgoing, parent_id=old.parent_id), files, options, work)

    def again(self, message_id: int, options: Options, work: Work, carry_on: bool = False) -> Reply:
        """A new reply beside the given one, or to the given message. To `carry_on` it begins with the old text."""
        messages = self._vaults.home_of(message_id).messages
        old = asked = messages.get(message_id)
        while asked.role != "user" and asked.parent_id:
            asked = messages.get(asked.parent_id)
        hides_in = filter_of(self._vaults.home_of(message_id)).hides_in
        if hides_in(asked) or (carry_on and hides_in(old)):
            raise InglenookError(
                "That message holds something that was forgotten, so it is not read again. Send a new one."
            )
        if asked.role != "user":
            raise InglenookError("There is no message of yours to answer. Send one first.")
        continued = old if carry_on and old.role == "assistant" else None
        self._server_routing.require_consent(self._vaults.home_of(asked.id).projects.of_chat(asked.chat_id))
        with self._replying(asked.chat_id):
            return self._answer(asked, options, work, [], obey=not (continued and continued.text), continued=continued)

    @contextmanager
    def _replying(self, chat_id: int | None) -> Iterator[None]:
        self._activity.replying_in.append(chat_id)
        try:
            yield
        finally:
            self._activity.replying_in.remove(chat_id)
            self._activity.last_active = time.monotonic()
            self._events.wake()

    def _fit(self, outgoing: Outgoing, files: Sequence[File]) -> list[Enclosure]:
        """Raises `MessageTooLong`, `ConsentNeeded`, or that there is no model."""
        self._server_routing.require_consent(outgoing.project_id)
        assembler = self._assemblers.for_model(model := self._router.model_for(outgoing.project_id))
        named = [Enclosure(file.name) for file in files]
        room = assembler.room_beside(replace(outgoing, enclosures=named))
        # Enough is left for the reply to stay in the window beside the file, and for a question about it.
        spare = assembler.budgets.documents + assembler.budgets.reply // 2
        return attachments.enclose(files, room - spare, model)

    def _store(self, outgoing: Outgoing, files: Sequence[File], enclosures: Sequence[Enclosure]) -> Message:
        home = outgoing.home
        mode: ChatMode = "temporary" if outgoing.temporary else "saved" if home is self._vault else "unsaved"
        with home.db.transaction():
            chat = (
                home.chats.get(outgoing.chat_id)
                if outgoing.chat_id
                else home.chats.create(mode, project_id=outgoing.project_id)
            )
            asked = home.messages.add(chat.id, outgoing.parent_id, "user", outgoing.text, stamp=outgoing.stamp)
            if chat.titled_by == "opening" and outgoing.parent_id is None:
                home.chats.update(chat.id, title=opening_title(outgoing.text))
            for file, enclosure in zip(files, enclosures, strict=True):
                attachments.store(home, chat.id, asked.id, file, whole=bool(enclosure.text))
            if home.chats.draft(outgoing.chat_id).strip() == outgoing.text:
                home.chats.set_draft(outgoing.chat_id, "")
        if self._activity.chat_id == outgoing.chat_id:
            self._activity.chat_id = chat.id
        return asked

    def _answer(
        self,
        asked: Message,
        options: Options,
        work: Work,
        notices: list[Notice],
        obey: bool,
        continued: Message | None = None,
    ) -> Reply:
        home = self._vaults.home_of(asked.id)
        try:
            chat = home.chats.get(asked.chat_id)
            outcome = self._requests.carry_out(chat, asked, work) if obey else None
            outcome = outcome or Outcome(rest=asked.text, saved=self._requests.asks_about_a_save(asked))
            outcome.notices[:0] = notices
            outgoing = self._outgoing(asked, outcome, options, work) if outcome.rest else None
            working = self._tools.working_for(outgoing, asked, work) if outgoing else None
            if outgoing and working:
                outcome.notices.append(self._events.notify(Notice("working", working.text, chat_id=asked.chat_id)))
                outgoing = self._tools.with_working(outgoing, working)
            lead = working.opening if working else ""
            return self._new_writer(asked, options, outcome, continued).write(outgoing, work, lead)
        except Cancelled:
            return Reply(asked.chat_id, None, notices=tuple(notices))
        except InglenookError as error:
            raise ReplyFailed(error, asked) from error
        finally:
            self._events.changed("chats", "messages", chat_id=asked.chat_id)

    def _outgoing(self, asked: Message, outcome: Outcome, options: Options, work: Work) -> Outgoing:
        home = self._vaults.home_of(asked.id)
        # The words of a forget request name what is to be forgotten.
        text = outcome.rest if home.messages.get(asked.id).withheld else asked.text
        enclosures = enclosures_in(home, asked.chat_id).get(asked.id, [])
        chat, notes = home.chats.get(asked.chat_id), None
        self._server_routing.require_consent(chat.project_id)
        shared = self._vault.projects.files(chat.project_id)
        wanted = document_summaries.to_summarise(home, asked.chat_id, asked.id, text, shared)
        if wanted := [each for each in wanted if self._vaults.home_of(each).attachments.pages(each)]:
            model = self._router.model_for(chat.project_id)
            notes = document_summaries.summarise(
                self._vaults.home_of(wanted[0]),
                wanted,
                model,
                self._assemblers.for_model(model).budgets.documents,
                work,
            )
            told = "The summary covers the whole document, read part by part."
            outcome.notices.append(self._events.notify(Notice("document", told, chat_id=asked.chat_id)))
        elif any(not each.text for each in enclosures):
            work.report("Reading the document")
            with suppress(IndexingFailed):  # Keywords still find its passages.
                for _ in range(_INDEX_STEPS_BEFORE_REPLY):
                    self._vaults.recall_in(home).index_step(work.quietly())
        temporary = chat.mode == "temporary"
        reserve = options.max_tokens or 0
        return Outgoing(
            home,
            text,
            asked.stamp,
            asked.chat_id,
            asked.parent_id,
            temporary,
            enclosures,
            notes,
            reserve,
            project_id=chat.project_id,
        )
