"""Puts back the memory in one of Inglenook's own exports. What is already here, or was forgotten here, stands."""

from collections.abc import Callable, Iterable

from inglenook.transfer.own_format import SavedDigest, SavedFact, SavedMemory, SavedProfile
from inglenook.transfer.records import ImportReport, Instructions
from inglenook.vault.facts import folded
from inglenook.vault.import_projects import ProjectMerger
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import FactSource, NewFact, Trait
from inglenook.vault.vault import Vault

_SETTING = "setting"


def restore_memory(
    vault: Vault,
    memory: SavedMemory,
    chats: Iterable[str],
    import_id: int,
    report: ImportReport,
    was_forgotten: Callable[[str], bool],
) -> None:
    store = ImportStore(vault.db)
    with vault.db.transaction():
        fresh = store.take_awaiting_memory(chats)
        for expired in memory.expired_chats:
            if added := store.add_expired_chat(import_id, **expired.model_dump(exclude={"project"})):
                if expired.project:
                    vault.projects.move_chat(added, ProjectMerger(vault.db, import_id).needed(expired.project).id)
                fresh.add(added)
        for digest in memory.digests:
            if (chat := store.chat(digest.chat)) and chat.id in fresh:
                _restore_digest(vault, digest, chat.id)
        for thread in memory.threads:
            if (chat := store.chat(thread.chat)) and chat.id in fresh:
                said = store.message_id(chat.id, thread.message)
                added = vault.digests.add_thread(chat.id, said, thread.text, thread.opened)
                vault.digests.update_thread(added, closed=thread.closed)
        _restore_facts(vault, memory.facts, import_id, report, was_forgotten)
        _restore_profile(vault, memory.profile, import_id, report)
        store.add_tombstones(import_id, memory.never_again)
        vault.counters.raise_revision()


def fill_profile(vault: Vault, import_id: int, name: str, value: str | None) -> None:
    """Set one of the profile's settings if it is empty, in a way that undoing the import takes back."""
    empty = getattr(vault.settings.get(), name) == SavedProfile.model_fields[name].default != value
    if empty and ImportStore(vault.db).first_time(import_id, f"{name} {value}", _SETTING):
        vault.settings.update(**{name: value})


def take_back_profile(vault: Vault, import_id: int) -> None:
    """Clear the instructions that an import set, unless the user has changed them since."""
    store = ImportStore(vault.db)
    for name, value in SavedProfile.model_validate(vault.settings.get()):
        if store.brought(import_id, f"{name} {value}", _SETTING):
            vault.settings.update(**{name: SavedProfile.model_fields[name].default})


def _restore_digest(vault: Vault, digest: SavedDigest, chat_id: int) -> None:
    store = ImportStore(vault.db)
    sources = [found for uid in digest.messages if (found := store.message_id(chat_id, uid))]
    vault.digests.save(chat_id, digest.title, digest.summary, digest.written_by, sources)
    vault.digests.update(chat_id, pinned=digest.pinned, updated=digest.updated)
    vault.digests.set_traits(chat_id, [Trait(**trait.model_dump()) for trait in digest.traits])


def _restore_facts(
    vault: Vault, facts: list[SavedFact], import_id: int, report: ImportReport, was_forgotten: Callable[[str], bool]
) -> None:
    store = ImportStore(vault.db)
    here = vault.facts.listed()
    by_text = {(fact.project_id, folded(fact.text)): fact.id for fact in here}
    # The moment it was first saved still names a fact after the user has reworded it.
    by_moment = {fact.created: fact.id for fact in here}
    ids: dict[int | None, int] = {}
    added = set()
    for saved in facts:
        sources = _sources(store, saved)
        project = vault.projects.with_uid(saved.project)
        project_id = project.id if project else None
        if known := by_text.get((project_id, folded(saved.text))) or by_moment.get(saved.created):
            ids[saved.id] = known
        elif was_forgotten(saved.text) or not sources or (saved.project and not project):
            report.forgotten_here += 1
        else:
            values = saved.model_dump(exclude={"id", "created", "superseded_by", "sources", "project"})
            fact = vault.facts.add(NewFact(**values, import_id=import_id, project_id=project_id), sources[0])
            vault.facts.update(fact.id, created=saved.created)
            for source in sources[1:]:
                vault.facts.add_source(fact.id, source)
            ids[saved.id] = fact.id
            added.add(fact.id)
    for saved in facts:
        old, new = ids.get(saved.id), ids.get(saved.superseded_by)
        if old and new and old != new and added & {old, new}:
            vault.facts.supersede(old, new)
    report.restored_facts = len(added)


def _sources(store: ImportStore, saved: SavedFact) -> list[FactSource]:
    """None at all when every chat that it came from has been deleted here."""
    sources = []
    for source in saved.sources:
        if source.chat is None:
            sources.append(FactSource(quote=source.quote))
        elif chat := store.chat(source.chat):
            sources.append(FactSource(chat.id, store.message_id(chat.id, source.message), source.quote))
    return sources if saved.sources else [FactSource()]


def _restore_profile(vault: Vault, profile: SavedProfile, import_id: int, report: ImportReport) -> None:
    """Empty settings are filled in. Instructions that differ from those here are offered for review."""
    for name, value in profile:
        fill_profile(vault, import_id, name, value)
    if profile.about_user or profile.instructions:
        report.instructions = Instructions(profile.about_user, profile.instructions)
