"""Shows a message, and the files of its chat and its project, to the tools."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.documents import Document, DocumentError, Page, read_document
from inglenook.engine.interface import ChatEngine, Priority, Request, Turn
from inglenook.memory.forgetting.filter import Place, file_filter, filter_of, readable_file
from inglenook.memory.prompt.assembler import Outgoing
from inglenook.memory.prompt.wording import say
from inglenook.plurals import counted
from inglenook.tools.dispatch import LONGEST_MESSAGE, work_out
from inglenook.tools.function_calling import Caller
from inglenook.tools.tool import AskedMessage, Attached, BadInput, Working
from inglenook.vault.records import Attachment, Message
from inglenook.vault.vault import Vault
from inglenook.work import Work

_CALL_TOKENS = 80


class ToolUse:
    def __init__(self, vaults: Vaults, runtime: Runtime, router: ModelRouter, assemblers: Assemblers) -> None:
        self._vaults, self._runtime, self._router = vaults, runtime, router
        self._assemblers = assemblers
        self._vault = vaults.saved

    def working_for(self, outgoing: Outgoing, asked: Message | None, work: Work) -> Working | None:
        """Only this branch is seen, less what is forgotten. No model is asked about a message that is not sent yet."""
        if len(outgoing.text) > LONGEST_MESSAGE:
            return None
        home, chat_id = outgoing.home, outgoing.chat_id or 0
        generation, readable = self._vault.counters.generation, filter_of(home)
        path = readable.messages(home.messages.several(home.messages.path_to(chat_id, outgoing.parent_id)))
        earlier = [each for each in path if each.role == "user"]
        last = next((readable.text(each.working, "assistant", Place.of(each)) for each in path[-1:] if each.text), "")
        ages = {each.id: len(earlier) - at for at, each in enumerate(earlier) if not each.withheld}
        ages |= {asked.id: 0} if asked else {}
        left_out: dict[str, int] = {}

        def attached(file: Attachment, age: int) -> Attached:
            vault = self._vaults.home_of(file.id)
            name = file_filter(vault, file)(file.name)
            return Attached(
                name, age, partial(_text, vault, file), partial(_document, vault, file, left_out), _is_table(file)
            )

        # A project's files count as sent long before the chat began, so a question must point to one.
        files = [attached(each, len(earlier) + 2) for each in self._vault.projects.files(outgoing.project_id)]
        files += [
            attached(each, ages[each.message_id])
            for each in home.attachments.in_chat(chat_id)
            if each.message_id is not None and each.message_id in ages
        ]
        model = self._router.model_for(outgoing.project_id)
        now = datetime.fromtimestamp(asked.created) if asked else datetime.now()
        working = work_out(
            AskedMessage(outgoing.text, now, [each.text for each in earlier], files, work, last.partition("\n\n")[0]),
            Caller(partial(self._call, model.engine, generation, work), model.chat_template) if asked else None,
        )
        if working and (lines := sum(count for name, count in left_out.items() if f"“{name}" in working.text)):
            warning = (
                f"This leaves out {counted(lines, 'row')} of the file, because you asked me to forget something there."
            )
            return replace(working, result=f"{working.result}\n{warning}")
        return working

    def with_working(self, outgoing: Outgoing, working: Working) -> Outgoing:
        """The model is given as many of the result's lines as fit, each whole, since half a figure is a wrong one."""
        lines, model = working.result.split("\n"), self._router.model_for(outgoing.project_id)
        for kept in range(len(lines), 0, -1):
            text = say("working", "text" if kept == len(lines) else "cut", result="\n".join(lines[:kept]))
            if model.count(text) <= self._assemblers.for_model(model).budgets.recall:
                return replace(outgoing, worked=text)
        return outgoing

    def _call(
        self, engine: ChatEngine, generation: int, work: Work, system: str, texts: Sequence[str], grammar: str
    ) -> str:
        try:
            return write_call(engine, work, system, texts, grammar)
        finally:
            # A prompt that was on its way to the engine during a forgetting escaped the clearing.
            if generation != self._vault.counters.generation:
                self._runtime.clear_caches()


def write_call(engine: ChatEngine, work: Work, system: str, texts: Sequence[str], grammar: str) -> str:
    """The background priority puts it in the side pool, where each function keeps its examples in a slot of its own."""
    work.report("Seeing what to work out")
    turns = [Turn("assistant" if at % 2 else "user", text) for at, text in enumerate(texts)]
    slot = f"tool:{zlib.crc32(system.encode())}"
    request = Request([Turn("system", system), *turns], slot, Priority.BACKGROUND, _CALL_TOKENS, grammar=grammar)
    written = engine.generate(request, work=work.quietly())
    work.check()
    return written.text


def _is_table(file: Attachment) -> bool:
    return Document(file.name, file.mime, ()).is_table


def _text(home: Vault, file: Attachment) -> str:
    return "\n".join(text for _, text in readable_file(home, file)[1])


def _document(home: Vault, file: Attachment, left_out: dict[str, int], work: Work) -> Document:
    """A row goes whole, or its cells would slip into other columns. `left_out` gets their number, by file name."""
    document, readable = _unfiltered(home, file, work), file_filter(home, file)
    name, pages, lost = readable(document.name), list(document.pages), 0
    for at, page in enumerate(pages):
        if readable(page.text) != page.text:
            lines = page.text.split("\n")
            kept = [line for line in lines if readable(line) == line]
            pages[at], lost = replace(page, text="\n".join(kept)), lost + len(lines) - len(kept)
    left_out[name] = lost
    return replace(document, name=name, pages=tuple(pages))


def _unfiltered(home: Vault, file: Attachment, work: Work) -> Document:
    """A long table is stored in passages, which repeat its header and cut its wide rows, so its file is read again."""
    if file.whole or not _is_table(file):
        return Document(file.name, file.mime, tuple(Page(*page) for page in home.attachments.pages(file.id)))
    if not file.size:
        return Document(file.name, file.mime, ())
    try:
        return read_document(file.name, b"".join(home.attachments.content(file.id)), work.quietly())
    except DocumentError as error:
        raise BadInput(str(error)) from error
