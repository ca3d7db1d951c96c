"""Gathers everything remembered into the record that `memory.json` holds."""

from collections.abc import Mapping

from inglenook.memory.forgetting.filter import readable_file
from inglenook.transfer.chatgpt_layout import file_id
from inglenook.transfer.own_format import (
    ExpiredChat,
    ProjectFile,
    SavedDigest,
    SavedFact,
    SavedMemory,
    SavedProfile,
    SavedProject,
    SavedSource,
    SavedThread,
    SavedTrait,
)
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import Attachment, Chat, Digest, Fact, Project
from inglenook.vault.vault import Vault


def gather_memory(vault: Vault, chats: Mapping[int, Chat]) -> SavedMemory:
    """`chats` are those in the export, and those that have expired."""
    return SavedMemory.model_validate(
        {
            "profile": SavedProfile.model_validate(vault.settings.get()),
            "projects": [_project(vault, project) for project in vault.projects.listed()],
            "facts": [_fact(vault, fact, chats) for fact in vault.facts.listed()],
            "digests": [
                _digest(vault, each, chats[each.chat_id]) for each in vault.digests.listed() if each.chat_id in chats
            ],
            "threads": [
                SavedThread(
                    chat=chats[each.chat_id].uid,
                    message=_message_uid(vault, each.message_id),
                    text=each.text,
                    opened=each.opened,
                    closed=each.closed,
                )
                for each in vault.digests.threads()
                if each.chat_id in chats
            ],
            "expired_chats": [_expired(vault, chat) for chat in chats.values() if chat.transcript_gone],
            "never_again": ImportStore(vault.db).tombstones(),
        }
    )


def _project(vault: Vault, project: Project) -> SavedProject:
    saved = SavedProject.model_validate(project)
    saved.files = [_file(vault, file) for file in vault.projects.files(project.id)]
    return saved


def _file(vault: Vault, file: Attachment) -> ProjectFile:
    """The forgotten list stays behind, so the other vault is given only what may be read."""
    name, pages = readable_file(vault, file)
    hides = pages != vault.attachments.pages(file.id)
    return ProjectFile(uid=file_id(file), name=name or "File", mime=file.mime, pages=pages, holds_forgotten=hides)


def _expired(vault: Vault, chat: Chat) -> ExpiredChat:
    saved = ExpiredChat.model_validate(chat)
    saved.project = vault.projects.uid_of(chat.project_id)
    return saved


def _fact(vault: Vault, fact: Fact, chats: Mapping[int, Chat]) -> SavedFact:
    saved = SavedFact.model_validate(fact)
    saved.project = vault.projects.uid_of(fact.project_id)
    for source in vault.facts.sources(fact.id):
        if source.chat_id is None:
            saved.sources.append(SavedSource(quote=source.quote))
        elif chat := chats.get(source.chat_id):
            saved.sources.append(
                SavedSource(chat=chat.uid, message=_message_uid(vault, source.message_id), quote=source.quote)
            )
    return saved


def _digest(vault: Vault, digest: Digest, chat: Chat) -> SavedDigest:
    return SavedDigest(
        chat=chat.uid,
        title=digest.title,
        summary=digest.summary,
        written_by=digest.written_by,
        pinned=digest.pinned,
        updated=digest.updated,
        messages=[message.uid for message in vault.messages.several(vault.digests.sources(chat.id))],
        traits=[SavedTrait.model_validate(trait) for trait in vault.digests.traits(chat.id)],
    )


def _message_uid(vault: Vault, message_id: int | None) -> str | None:
    message = vault.messages.find(message_id or 0)
    return message.uid if message else None
