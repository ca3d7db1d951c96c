"""Runs an import: chats first, so that they can be used at once, then memory, then attachments."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from inglenook.errors import Cancelled, InglenookError
from inglenook.transfer.export_reader import ExportReader, open_export
from inglenook.transfer.incoming import ChatMemory, IncomingConversation, IncomingMemory
from inglenook.transfer.limits import MB
from inglenook.transfer.media import ReadPages, store_media
from inglenook.transfer.memory_import import restore_memory
from inglenook.transfer.proposals import Proposals
from inglenook.transfer.records import ImportPreview, ImportReport, Instructions
from inglenook.transfer.withheld_messages import WithheldHere
from inglenook.vault.import_merge import ChatMerger, Outcome
from inglenook.vault.import_projects import ProjectMerger
from inglenook.vault.imports import ImportStore
from inglenook.vault.incoming import IncomingChat
from inglenook.vault.records import NewFact
from inglenook.vault.vault import Vault
from inglenook.work import Work

# One batch is one transaction, and other writers wait for it.
_BATCH_MESSAGES = 2000
_BATCH_CHARACTERS = 2 * MB


@dataclass(frozen=True)
class Helpers:
    """What an import borrows from the rest of the app."""

    opening_title: Callable[[str], str]
    read_pages: ReadPages
    proposal: Callable[[str], NewFact]
    on_chats: Callable[[], None]
    stop_remembering: Callable[[int], None]
    was_forgotten: Callable[[str], bool]


def preview_export(paths: Sequence[Path], vault: Vault, work: Work) -> ImportPreview:
    seen: dict[str, tuple[float, float, int]] = {}
    files: set[str] = set()
    store = ImportStore(vault.db)
    here, gone = store.chats_here(), store.chats_gone()
    with open_export(paths, work) as reader:
        for conversation in reader.conversations("Reading the export", here | gone):
            chat = conversation.chat
            summary = (chat.updated, chat.started, len(chat.messages))
            seen[chat.uid] = max(summary, seen.get(chat.uid, summary))
            files.update(file.uid for file in chat.files if file.kind == "file")
        projects = len({project.uid for project in reader.projects()})
    media = [member.size for uid in files if (member := reader.file(uid))]
    times = [time for updated, started, _ in seen.values() for time in (updated, started) if time]
    return ImportPreview(
        name=reader.name,
        size=reader.size,
        chats=len(seen),
        messages=sum(messages for *_, messages in seen.values()),
        first=min(times, default=None),
        last=max(times, default=None),
        already_here=len(seen.keys() & here),
        deleted_here=len(seen.keys() & gone),
        media=len(media),
        media_size=sum(media),
        warnings=tuple(reader.warnings),
        services=reader.services,
        projects=projects,
    )


class Importer:
    """Runs once."""

    def __init__(self, vault: Vault, helpers: Helpers, work: Work) -> None:
        self._vault, self._helpers, self._work = vault, helpers, work
        self._store = ImportStore(vault.db)
        self._report = ImportReport()
        self._outcomes: dict[str, Outcome] = {}
        self._newest: dict[str, float] = {}
        self._remembered: dict[str, ChatMemory] = {}
        self._files: set[str] = set()
        self._project_memories: list[tuple[int, list[IncomingMemory]]] = []

    def run(self, paths: Sequence[Path], *, media: bool, bring_back: bool) -> ImportReport:
        """Cancelling keeps the chats so far, and the report says so."""
        report = self._report
        with open_export(paths, self._work) as reader:
            report.warnings = reader.warnings
            import_id = self._store.begin(reader.name)
            try:
                self._keep_on_device(reader, import_id, bring_back)
                self._store_chats(reader, import_id, bring_back)
                self._store_projects(reader, import_id, bring_back)
                self._store_memory(reader, import_id)
                if media:
                    store_media(self._vault, reader.file, self._files, self._helpers.read_pages, report, self._work)
            except Cancelled:
                report.cancelled = True
            except BaseException:
                # On a full disk this fails too, and the first error is the one to tell.
                with suppress(InglenookError):
                    self._store.end(import_id, finished=False)
                raise
        report.import_id = import_id if self._store.end(import_id, not report.cancelled) else None
        report.empty, report.unreadable = reader.tally.empty, reader.tally.unreadable
        report.services = reader.services
        for outcome, number in Counter(self._outcomes.values()).items():
            setattr(report, outcome, number)
        return report

    def _keep_on_device(self, reader: ExportReader, import_id: int, bring_back: bool) -> None:
        """Before their chats arrive, since an import may be stopped there."""
        merger = ProjectMerger(self._vault.db, import_id, bring_back)
        for saved in reader.memory.projects if reader.memory else ():
            if saved.on_device:
                with self._vault.db.transaction():
                    merger.keep_on_device(saved.uid)

    def _store_chats(self, reader: ExportReader, import_id: int, bring_back: bool) -> None:
        known = self._store.chats_here() | self._store.chats_gone()
        options = {"bring_back": bring_back, "with_memory": bool(reader.memory)}
        merger = ChatMerger(self._vault.db, import_id, self._helpers.stop_remembering, **options)
        withheld = WithheldHere(self._vault)
        # The next batch is parsed with the lock free, which is when other writers get their turn.
        for batch in _batches(reader.conversations("Importing chats", known)):
            for conversation in batch:
                # Deleting a chat marks its facts as forgotten, which must not hide it from the model once it is back.
                withheld.withhold_in(
                    conversation.chat, [] if bring_back else self._said_forgotten(conversation.remembered)
                )
                self._give_title(conversation.chat)
            outcomes = merger.store_all(conversation.chat for conversation in batch)
            for conversation, outcome in zip(batch, outcomes, strict=True):
                self._note(conversation, outcome)
            self._helpers.on_chats()

    def _said_forgotten(self, remembered: ChatMemory) -> list[str | None]:
        """The messages that led ChatGPT to save something that was forgotten here."""
        forgotten = self._vault.facts.was_forgotten
        return [
            each.message_uid
            for each in remembered.facts
            if each.message_uid and forgotten(self._helpers.proposal(each.text).text)
        ]

    def _give_title(self, chat: IncomingChat) -> None:
        if not chat.title and chat.titled_by == "import":
            said = (each.text for each in chat.messages if each.on_branch and each.role == "user")
            chat.title, chat.titled_by = self._helpers.opening_title(next(said, "")), "opening"

    def _note(self, conversation: IncomingConversation, outcome: Outcome) -> None:
        chat, remembered = conversation.chat, conversation.remembered
        if self._outcomes.get(chat.uid, "already_here") == "already_here":
            self._outcomes[chat.uid] = outcome
        if outcome == "deleted_here" or chat.updated <= self._newest.get(chat.uid, -1):
            return
        self._newest[chat.uid] = chat.updated
        self._files.update(file.uid for file in chat.files)
        self._remembered[chat.uid] = remembered

    def _store_projects(self, reader: ExportReader, import_id: int, bring_back: bool) -> None:
        merger = ProjectMerger(self._vault.db, import_id, bring_back)
        own = {saved.uid for saved in reader.memory.projects} if reader.memory else set()
        for each in reader.projects():
            self._work.check()
            details = {name: getattr(each, name) for name in ("instructions", "sealed", "on_device", "archived")}
            with self._vault.db.transaction():
                if project := merger.describe(each.uid, each.name, each.made_up, **details):
                    for file in each.files:
                        merger.add_file(project, file)
                    self._files.update(file.uid for file in each.files)
                    # Those in our own export are restored with their status and sources.
                    self._project_memories.append((project.id, [] if each.uid in own else each.memories))
                    self._vault.counters.raise_revision()
        self._report.projects = self._store.get(import_id).projects

    def _store_memory(self, reader: ExportReader, import_id: int) -> None:
        self._work.report("Gathering memories")
        report = self._report
        if reader.memory:
            restore_memory(self._vault, reader.memory, self._outcomes, import_id, report, self._helpers.was_forgotten)

        @cache
        def proposals(project_id: int | None) -> Proposals:
            helpers, project = self._helpers, self._vault.projects.find(project_id)
            return Proposals(self._vault, import_id, helpers.proposal, helpers.was_forgotten, report, project)

        for uid in sorted(self._remembered, key=self._newest.__getitem__):
            self._work.check()
            remembered = self._remembered[uid]
            chat = self._store.chat(uid) if remembered != ChatMemory() else None
            if chat and not chat.do_not_remember:
                proposals(chat.project_id).offer(remembered.facts, chat)
                report.forget_requests += remembered.forget_requests
                if chat.project_id is None:
                    report.instructions = remembered.instructions or report.instructions
        proposals(None).offer(reader.memories())
        for project_id, memories in self._project_memories:
            proposals(project_id).offer(memories)
        report.forget_requests = list(dict.fromkeys(report.forget_requests))
        settings = self._vault.settings.get()
        if report.instructions == Instructions(settings.about_user, settings.instructions):
            report.instructions = None


def _batches(conversations: Iterable[IncomingConversation]) -> Iterator[list[IncomingConversation]]:
    batch: list[IncomingConversation] = []
    messages = characters = 0
    for conversation in conversations:
        batch.append(conversation)
        messages += len(conversation.chat.messages)
        characters += sum(len(message.text) for message in conversation.chat.messages)
        characters += sum(len(text) for file in conversation.chat.files for _, text in file.pages)
        if messages >= _BATCH_MESSAGES or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, messages, characters = [], 0, 0
    if batch:
        yield batch
