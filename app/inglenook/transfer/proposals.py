"""Offers what another assistant remembered for the user's review, each text once in a project, or outside them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from inglenook.transfer.incoming import IncomingMemory
from inglenook.transfer.records import ImportReport
from inglenook.vault.facts import folded
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import Chat, FactSource, NewFact, Project
from inglenook.vault.scope import Scope
from inglenook.vault.vault import Vault


class Proposals:
    def __init__(
        self,
        vault: Vault,
        import_id: int,
        proposal: Callable[[str], NewFact],
        was_forgotten: Callable[[str], bool],
        report: ImportReport,
        project: Project | None = None,
    ) -> None:
        self._was_forgotten = was_forgotten
        self._vault, self._import_id, self._proposal, self._report = vault, import_id, proposal, report
        self._store = ImportStore(vault.db)
        self._project = project
        self._project_id = project.id if project else None
        self._here = {folded(fact.text) for fact in vault.facts.listed(scope=Scope.only(self._project_id))}
        # By exact text: "Owes $50" and "Owes €50" differ only in what folding drops.
        self._seen: set[str] = set()
        self._added: dict[str, int] = {}

    def offer(self, memories: Iterable[IncomingMemory], chat: Chat | None = None) -> None:
        for memory in memories:
            key = memory.text
            if key not in self._seen and folded(key) not in self._here:
                self._seen.add(key)
                with self._vault.db.transaction():
                    self._add(memory, chat)
            elif key in self._added and memory.message_uid:
                # Forgetting it must reach every message that said it.
                with self._vault.db.transaction():
                    if self._vault.facts.find(self._added[key]):
                        self._vault.facts.add_source(self._added[key], self._source(memory, chat))

    def _add(self, memory: IncomingMemory, chat: Chat | None) -> None:
        source = self._source(memory, chat)
        new = replace(
            self._proposal(memory.text), as_of=memory.when, import_id=self._import_id, project_id=self._project_id
        )
        mark = f"{self._project.uid} {memory.text}" if self._project else memory.text
        said = self._vault.messages.find(source.message_id or 0)
        if self._was_forgotten(new.text) or (said and (said.withheld or said.wiped)):
            self._report.forgotten_here += 1
        elif self._store.first_time(self._import_id, mark) or self._store.brought(self._import_id, mark):
            self._added[memory.text] = self._vault.facts.add(new, source).id
            self._report.proposed += 1

    def _source(self, memory: IncomingMemory, chat: Chat | None) -> FactSource:
        if chat and self._vault.chats.find(chat.id):
            return FactSource(chat.id, self._store.message_id(chat.id, memory.message_uid))
        return FactSource()
