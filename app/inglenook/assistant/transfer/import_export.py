"""Importing and exporting. The formats are loaded only when they are used, so that other commands start fast."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from inglenook.assistant.common.events import Events
from inglenook.assistant.common.input_cleaning import Ids, ids_in
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.memory.facts import Facts
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.transfer.shortlist import Shortlist, Shortlister
from inglenook.documents import read_document
from inglenook.errors import InglenookError
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import as_written
from inglenook.memory.forgetting.filter import Place, filter_of
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.prompt.layers.summaries import opening_title
from inglenook.plurals import counted
from inglenook.transfer.limits import TransferError, size_in_words
from inglenook.transfer.records import ExportReport, ImportPreview, ImportReport, Instructions, UndoReport
from inglenook.vault.imports import ImportStore, PastImport
from inglenook.vault.records import Fact, Message, NewFact
from inglenook.vault.settings import LONGEST_INSTRUCTIONS
from inglenook.work import Work

if TYPE_CHECKING:
    from inglenook.transfer.chatgpt_layout import StoredChat

__all__ = ["NOT_ENCRYPTED", "Transfer", "contents_of", "size_in_words"]

NOT_ENCRYPTED = "An export is not encrypted: anyone who has the file can read it. Keep it somewhere safe."
_A_STEP = 50

Paths = Path | str | Iterable[Path | str]
"""An export, or all its parts."""


class Transfer:
    def __init__(
        self,
        folder: Path,
        vaults: Vaults,
        events: Events,
        forgetter: Forgetter,
        scrubber: Scrubber,
        undo: UndoOffers,
        facts: Facts,
        router: ModelRouter,
        nearest: NearestFacts,
    ) -> None:
        self._folder, self._vaults, self._events = folder, vaults, events
        self._forgetter, self._scrubber, self._undo = forgetter, scrubber, undo
        self._facts, self._router, self._nearest = facts, router, nearest
        self._vault = vaults.saved

    def preview(self, path: Paths, work: Work | None = None) -> ImportPreview:
        """Read an export through without storing anything."""
        from inglenook.transfer.importer import preview_export

        return preview_export(_paths(path), self._vault, work or Work())

    def import_from(
        self, path: Paths, *, media: bool = True, bring_back: bool = False, work: Work | None = None
    ) -> ImportReport:
        """`bring_back` imports chats that were deleted here too. Cancelling keeps the chats so far, and says so."""
        from inglenook.transfer.importer import Helpers, Importer

        if bring_back:
            # A deletion that can still be undone would otherwise lapse later, and take the chat again.
            self._undo.lapse_all()
        stop_remembering = partial(self._forgetter.set_remembered, remembered=False)
        helpers = Helpers(
            opening_title,
            _read_pages,
            _proposal,
            lambda: self._events.changed("chats"),
            stop_remembering,
            self._was_forgotten,
        )
        try:
            return Importer(self._vault, helpers, work or Work()).run(_paths(path), media=media, bring_back=bring_back)
        finally:
            self._events.changed("chats", "messages", "facts", "summaries", "settings", "learning")
            self._scrubber.after_deletion() if self._scrubber.is_due() else self._events.wake()

    def import_memory_list(self, pasted: str | bytes) -> ImportReport:
        """Propose each memory in a list copied from ChatGPT's settings."""
        from inglenook.transfer.pasted_memories import pasted_memories
        from inglenook.transfer.proposals import Proposals

        if not (memories := pasted_memories(pasted)):
            raise TransferError("There are no memories in that text. Paste the list with one memory a line.")
        vault, report = self._vault, ImportReport()
        store = ImportStore(vault.db)
        with vault.db.transaction():
            import_id = store.begin("Pasted memory list")
            Proposals(vault, import_id, _proposal, self._was_forgotten, report).offer(memories)
            report.import_id = import_id if store.end(import_id, finished=True) else None
        self._events.changed("facts")
        return report

    def awaiting_review(self) -> list[Fact]:
        """What imports brought or taught so far. A sensitive guess is not for Accept all, so it is left out."""
        proposed = self._vault.facts.listed("proposed")
        return [fact for fact in proposed if fact.origin == "imported" or (fact.import_id and not fact.sensitive)]

    def review(self, accepted: Ids, rejected: Ids = (), work: Work | None = None) -> None:
        """Settle proposed facts. One that was settled elsewhere meanwhile is passed over."""
        work = work or Work()
        if unwanted := self._still_proposed(rejected):
            self._facts.reject(unwanted)
        wanted = self._still_proposed(accepted)
        for done in range(0, len(wanted), _A_STEP):
            work.check()
            work.report("Saving memories", done, len(wanted))
            self._facts.approve(self._still_proposed(wanted[done : done + _A_STEP]))

    def shortlist(self, work: Work | None = None, *, with_reader: bool = True) -> Shortlist:
        """The twenty facts of `awaiting_review` that matter most.

        The reader, if it is installed, also finds repeats and changes that are worded differently.
        """
        try:
            shortlister = Shortlister(self._vault, self._router, self._nearest, self.awaiting_review(), work or Work())
            return shortlister.pick(with_reader)
        finally:
            self._events.changed("facts")

    def has_instructions(self) -> bool:
        """Whether the user has custom instructions, which `use_instructions` would replace."""
        settings = self._vault.settings.get()
        return bool(settings.about_user or settings.instructions)

    def use_instructions(self, instructions: Instructions, import_id: int | None = None) -> None:
        """An empty half leaves that half as it is. Undoing the import empties again a half that was empty."""
        from inglenook.transfer.memory_import import fill_profile

        vault = self._vault
        halves = {"about_user": instructions.about_user, "instructions": instructions.how_to_respond}
        if max(map(len, halves.values())) > LONGEST_INSTRUCTIONS:
            raise TransferError(
                f"The custom instructions were not saved: each half may have {LONGEST_INSTRUCTIONS:,} characters. "
                "Shorten them and try again."
            )
        with vault.db.transaction():
            for name, text in halves.items():
                if text:
                    if import_id:
                        fill_profile(vault, ImportStore(vault.db).get(import_id).id, name, text)
                    vault.settings.update(**{name: text})
        self._events.changed("settings")

    def history(self) -> list[PastImport]:
        return ImportStore(self._vault.db).listed()

    def undo(self, import_id: int, work: Work | None = None) -> UndoReport:
        """Chats that were continued since are kept. Cancelling leaves an unfinished import, to undo or to finish."""
        from inglenook.transfer.memory_import import take_back_profile
        from inglenook.vault.import_undo import ImportUndo

        vault, work = self._vault, work or Work()
        ImportStore(vault.db).get(import_id)
        undo = ImportUndo(vault.db, import_id)
        try:
            early = undo.remove_loose_chats(work)
            with undo.transaction():
                undo.plan()
                facts = vault.facts.several(undo.facts())
                self._forgetter.take_back(facts, mark=False)
                undo.remove(undo.removed)
                take_back_profile(vault, import_id)
                undo.finish()
        finally:
            self._events.changed("settings")
            self._scrubber.after_deletion()
        return UndoReport(early + len(undo.removed), len(undo.reverted), len(undo.kept), len(facts))

    def export_to(self, path: Path | str, work: Work | None = None) -> ExportReport:
        """Write every chat, attachment and memory as a zip, which is not encrypted."""
        from inglenook.transfer.exporter import Exporter

        return Exporter(self._vault, self._holds_forgotten, work or Work()).write(Path(path), self._folder.name)

    def chat_as_markdown(self, chat_id: int) -> str:
        from inglenook.transfer.chat_markdown import chat_markdown
        from inglenook.transfer.chatgpt_layout import StoredChat

        home = self._vaults.home_of(chat_id)
        return chat_markdown(StoredChat.load(home, home.chats.get(chat_id)))

    def export_chat(self, chat_id: int, path: Path | str) -> None:
        from inglenook.transfer.exporter import replacing

        markdown = self.chat_as_markdown(chat_id)
        with replacing(Path(path)) as file:
            file.write(markdown.encode("utf-8"))

    def _was_forgotten(self, fact_text: str) -> bool:
        vault = self._vault
        return vault.facts.was_forgotten(fact_text) or bool(filter_of(vault).terms_held(fact_text))

    def _holds_forgotten(self, stored: "StoredChat", message: Message) -> bool:
        sieve = filter_of(self._vault)
        pages = (text for file in stored.files_of(message.id) for _, text in stored.pages[file.id])
        return sieve.hides_in(message) or any(sieve.hidden(text, "document", Place.of(message)) for text in pages)

    def _still_proposed(self, fact_ids: Ids) -> list[int]:
        """Oldest first, so that a later fact replaces an earlier one."""
        facts = sorted(self._vault.facts.several(ids_in(fact_ids)), key=lambda fact: fact.as_of)
        return [fact.id for fact in facts if fact.status == "proposed"]


def contents_of(past: PastImport) -> str:
    parts = [counted(past.chats, "chat")] if past.chats else []
    parts += [f"{counted(past.updated, 'chat')} updated"] if past.updated else []
    parts += [counted(past.projects, "project")] if past.projects else []
    parts += [counted(past.facts, "memory", "memories")] if past.facts else []
    return ", ".join(parts or ["nothing left"]) + ("" if past.finished else " (not finished)")


def _paths(path: Paths) -> list[Path]:
    return [Path(path)] if isinstance(path, Path | str) else [Path(each) for each in path]


def _proposal(text: str) -> NewFact:
    return as_written(NewFact(mask_secrets(text), "imported", "proposed"))


def _read_pages(name: str, data: bytes) -> list[tuple[int | None, str]]:
    try:
        return [(page.number, page.text) for page in read_document(name, data, recognise=False).pages]
    except InglenookError:
        return []
