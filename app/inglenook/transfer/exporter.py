"""Writes everything as a zip in ChatGPT's layout, one chat at a time."""

import json
import secrets
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from inglenook.transfer import chatgpt_layout
from inglenook.transfer.chatgpt_layout import StoredChat
from inglenook.transfer.json_values import Json
from inglenook.transfer.limits import TransferError
from inglenook.transfer.memory_export import gather_memory
from inglenook.transfer.own_format import MEMORY_FILE
from inglenook.transfer.records import ExportReport
from inglenook.transfer.web_pages import chats_page, memory_page
from inglenook.vault import files
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import Attachment, Chat, Message
from inglenook.vault.vault import Vault
from inglenook.work import Work


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the place of `path` once it is whole."""
    if path.exists() and not path.is_file():
        raise TransferError(f"{path} is not an ordinary file. Give the name of a file to write.")
    try:
        # The folder is the user's, so the draft's name must be free, and short enough beside the longest name.
        with files.replacing(path, path.with_name(f"{path.name[:40]}.{secrets.token_hex(4)}.part")) as file:
            yield file
    except OSError as error:
        raise TransferError(
            f"{path} could not be written: {error.strerror}. Choose a folder that exists and has room, and try again."
        ) from error


class Exporter:
    """Runs once. The forgotten list stays behind, so a message that `holds_forgotten` goes out marked as withheld."""

    def __init__(self, vault: Vault, holds_forgotten: Callable[[StoredChat, Message], bool], work: Work) -> None:
        self._vault, self._holds_forgotten, self._work = vault, holds_forgotten, work
        self._chats = [chat for chat in ForgettingStore(vault.db).every_chat() if vault.chats.find(chat.id)]
        self._written: dict[int, Chat] = {}
        self._feedback: list[Json] = []
        self._regenerated: list[Chat] = []
        self._files: dict[str, Attachment] = {}

    def write(self, path: Path, profile_name: str) -> ExportReport:
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            _add_text(archive, "conversations.json", _array(self._conversations()))
            chats = sorted(self._written.values(), key=lambda chat: chat.updated, reverse=True)
            _add_text(archive, "chat.html", chats_page(chats, self._load(chats, "Writing the readable copy")))
            _add_text(archive, "message_feedback.json", _array(self._feedback))
            regenerated = self._load(self._regenerated, "Writing regenerated replies")
            _add_text(
                archive,
                "model_comparisons.json",
                _array(each for chat in regenerated for each in chatgpt_layout.comparisons(chat)),
            )
            user = {"id": f"inglenook-{profile_name}", "name": profile_name, "email": None, "chatgpt_plus_user": False}
            _add_text(archive, "user.json", [json.dumps(user, ensure_ascii=False)])
            facts = self._add_memory(archive)
            for project in self._vault.projects.listed():
                shared = self._vault.projects.files(project.id)
                self._files |= {chatgpt_layout.file_name(each): each for each in shared if each.size}
            self._add_files(archive)
        return ExportReport(len(chats), len({chatgpt_layout.file_id(each) for each in self._files.values()}), facts)

    def _load(self, chats: list[Chat], step: str) -> Iterator[StoredChat]:
        for done, chat in enumerate(chats):
            self._work.check()
            self._work.report(step, done, len(chats))
            if (stored := StoredChat.load(self._vault, chat)).messages:
                yield stored

    def _conversations(self) -> Iterator[Json]:
        for stored in self._load(self._chats, "Writing chats"):
            self._written[stored.chat.id] = stored.chat
            self._feedback += chatgpt_layout.feedback(stored)
            if len(stored.branch) < len(stored.messages):
                self._regenerated.append(stored.chat)
            self._files |= {chatgpt_layout.file_name(each): each for each in stored.attachments if each.size}
            marked = [replace(each, withheld=self._holds_forgotten(stored, each)) for each in stored.messages]
            yield chatgpt_layout.conversation(replace(stored, messages=marked))

    def _add_memory(self, archive: zipfile.ZipFile) -> int:
        chats = self._written | {chat.id: chat for chat in self._chats if chat.transcript_gone}
        memory = gather_memory(self._vault, chats)
        _add_text(archive, MEMORY_FILE, [memory.model_dump_json(indent=1)])
        _add_text(archive, "memory.html", memory_page(memory, {chat.uid: chat.title for chat in chats.values()}))
        return len(memory.facts)

    def _add_files(self, archive: zipfile.ZipFile) -> None:
        for done, (name, attachment) in enumerate(self._files.items()):
            self._work.report("Writing attachments", done, len(self._files))
            with _member(archive, name, zipfile.ZIP_STORED) as member:
                for block in self._vault.attachments.content(attachment.id):
                    self._work.check()
                    member.write(block)


def _array(items: Iterable[Json]) -> Iterator[str]:
    yield "["
    for position, item in enumerate(items):
        yield (",\n" if position else "") + json.dumps(item, ensure_ascii=False)
    yield "]\n"


def _add_text(archive: zipfile.ZipFile, name: str, pieces: Iterable[str]) -> None:
    with _member(archive, name, zipfile.ZIP_DEFLATED) as member:
        for piece in pieces:
            member.write(piece.encode("utf-8"))


def _member(archive: zipfile.ZipFile, name: str, method: int) -> IO[bytes]:
    info = zipfile.ZipInfo(name, files.zip_date())
    info.compress_type = method
    return archive.open(info, "w", force_zip64=True)
