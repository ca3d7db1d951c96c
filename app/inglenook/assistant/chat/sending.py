"""Sending a message, and asking again."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from inglenook.assistant.chat import attachments
from inglenook.assistant.chat.attachments import File
from inglenook.assistant.chat.memory_requests import Outcome, asks_about_a_save, carry_out, needs_no_model
from inglenook.assistant.chat.replying import Options, Reply, ReplyWriter
from inglenook.assistant.chat.tool_use import with_working, working_for
from inglenook.assistant.common.events import Notice
from inglenook.assistant.common.text import storable
from inglenook.assistant.core import Core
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


def outgoing_in(
    core: Core,
    chat_id: int | None,
    text: str,
    temporary: bool,
    typed_at: float | None = None,
    project_id: int | None = None,
) -> Outgoing:
    """A message at the end of a chat, or at the start of a new one."""
    stamp = time.strftime("%H:%M", time.localtime(typed_at))
    if chat_id is None:
        project_id = None if project_id is None else core.vault.projects.get(project_id).id
        saved = not temporary and core.vault.settings.get().history != "off"
        return Outgoing(core.vault if saved else core.unsaved, text, stamp, temporary=temporary, project_id=project_id)
    home = core.home_of(chat_id)
    chat = home.chats.get(chat_id)
    if temporary and chat.mode != "temporary":
        raise InglenookError("A saved chat cannot become temporary. Start a new temporary chat instead.")
    if project_id not in (None, chat.project_id):
        raise InglenookError("That chat is not in that project. Move it there first, or start a new chat.")
    if chat.transcript_gone:
        raise InglenookError("That chat's transcript has expired, so it cannot be continued. Start a new chat.")
    return Outgoing(home, text, stamp, chat_id, chat.tip_id, chat.mode == "temporary", project_id=chat.project_id)


def message_text(text: str, files: Sequence[object] = ()) -> str:
    if text := storable(text):
        return text
    if files:
        return "Summarise this."
    raise InglenookError("The message is empty. Type something, then send it.")


class Sender:
    def __init__(self, core: Core) -> None:
        self._core = core

    def send(self, outgoing: Outgoing, files: Sequence[File], options: Options, work: Work) -> Reply:
        """Whatever is raised before `options.on_sent` is called has stored nothing."""
        with self._core.replying(outgoing.chat_id):
            parent = outgoing.home.messages.find(outgoing.parent_id or 0)
            enclosures: Sequence[Enclosure] = ()
            if files or not needs_no_model(self._core, outgoing.text, parent):
                enclosures = self._fit(replace(outgoing, reserve=options.max_tokens or 0), files)
            asked = self._store(outgoing, files, enclosures)
            if options.on_sent:
                options.on_sent(asked)
            self._core.changed("chats", "messages", "summaries", "learning", chat_id=asked.chat_id)
            notices = [
                self._core.notify(
                    Notice("document", attachments.what_happened(file, bool(each.text)), chat_id=asked.chat_id)
                )
                for file, each in zip(files, enclosures, strict=True)
            ]
            return self._answer(asked, options, work, notices, obey=True)

    def edit(self, message_id: int, text: str, options: Options, work: Work) -> Reply:
        home = self._core.home_of(message_id)
        old = home.messages.get(message_id)
        if old.role != "user":
            raise InglenookError("Only your own messages can be edited. Regenerate the reply instead.")
        files = [
            File.from_bytes(each.name, b"".join(home.attachments.content(each.id)), work)
            for each in home.attachments.in_chat(old.chat_id)
            if each.message_id == old.id and each.size and home.attachments.pages(each.id)
        ]
        outgoing = outgoing_in(self._core, old.chat_id, message_text(text, files), temporary=False)
        return self.send(replace(outgoing, parent_id=old.parent_id), files, options, work)

    def again(self, message_id: int, options: Options, work: Work, carry_on: bool = False) -> Reply:
        """A new reply beside the given one, or to the given message. To `carry_on` it begins with the old text."""
        messages = self._core.home_of(message_id).messages
        old = asked = messages.get(message_id)
        while asked.role != "user" and asked.parent_id:
            asked = messages.get(asked.parent_id)
        hides_in = filter_of(self._core.home_of(message_id)).hides_in
        if hides_in(asked) or (carry_on and hides_in(old)):
            raise InglenookError(
                "That message holds something that was forgotten, so it is not read again. Send a new one."
            )
        if asked.role != "user":
            raise InglenookError("There is no message of yours to answer. Send one first.")
        continued = old if carry_on and old.role == "assistant" else None
        self._core.serving.require_consent(self._core.home_of(asked.id).projects.of_chat(asked.chat_id))
        with self._core.replying(asked.chat_id):
            return self._answer(asked, options, work, [], obey=not (continued and continued.text), continued=continued)

    def _fit(self, outgoing: Outgoing, files: Sequence[File]) -> list[Enclosure]:
        """Raises `MessageTooLong`, `ConsentNeeded`, or that there is no model."""
        self._core.serving.require_consent(outgoing.project_id)
        assembler = self._core.assembler(model := self._core.model_for(outgoing.project_id))
        named = [Enclosure(file.name) for file in files]
        room = assembler.room_beside(replace(outgoing, enclosures=named))
        # Enough is left for the reply to stay in the window beside the file, and for a question about it.
        spare = assembler.budgets.documents + assembler.budgets.reply // 2
        return attachments.enclose(files, room - spare, model)

    def _store(self, outgoing: Outgoing, files: Sequence[File], enclosures: Sequence[Enclosure]) -> Message:
        home = outgoing.home
        mode: ChatMode = "temporary" if outgoing.temporary else "saved" if home is self._core.vault else "unsaved"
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
        attention = self._core.attention
        if attention.chat_id == outgoing.chat_id:
            attention.chat_id = chat.id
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
        core, home = self._core, self._core.home_of(asked.id)
        try:
            chat = home.chats.get(asked.chat_id)
            outcome = carry_out(core, chat, asked, work) if obey else None
            outcome = outcome or Outcome(rest=asked.text, saved=asks_about_a_save(core, asked))
            outcome.notices[:0] = notices
            outgoing = self._outgoing(asked, outcome, options, work) if outcome.rest else None
            working = working_for(core, outgoing, asked, work) if outgoing else None
            if outgoing and working:
                outcome.notices.append(core.notify(Notice("working", working.text, chat_id=asked.chat_id)))
                outgoing = with_working(core, outgoing, working)
            lead = working.opening if working else ""
            return ReplyWriter(core, asked, options, outcome, continued).write(outgoing, work, lead)
        except Cancelled:
            return Reply(asked.chat_id, None, notices=tuple(notices))
        except InglenookError as error:
            raise ReplyFailed(error, asked) from error
        finally:
            core.changed("chats", "messages", chat_id=asked.chat_id)

    def _outgoing(self, asked: Message, outcome: Outcome, options: Options, work: Work) -> Outgoing:
        core, home = self._core, self._core.home_of(asked.id)
        # The words of a forget request name what is to be forgotten.
        text = outcome.rest if home.messages.get(asked.id).withheld else asked.text
        enclosures = enclosures_in(home, asked.chat_id).get(asked.id, [])
        chat, notes = home.chats.get(asked.chat_id), None
        core.serving.require_consent(chat.project_id)
        shared = core.vault.projects.files(chat.project_id)
        wanted = attachments.to_summarise(home, asked.chat_id, asked.id, text, shared)
        if wanted := [each for each in wanted if core.home_of(each).attachments.pages(each)]:
            model = core.model_for(chat.project_id)
            notes = attachments.summarise(
                core.home_of(wanted[0]), wanted, model, core.assembler(model).budgets.documents, work
            )
            told = "The summary covers the whole document, read part by part."
            outcome.notices.append(core.notify(Notice("document", told, chat_id=asked.chat_id)))
        elif any(not each.text for each in enclosures):
            work.report("Reading the document")
            with suppress(IndexingFailed):  # Keywords still find its passages.
                for _ in range(_INDEX_STEPS_BEFORE_REPLY):
                    core.recall_in(home).index_step(work.quietly())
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
