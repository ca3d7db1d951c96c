"""Documents sent with a message: whole if they fit, and recalled in passages if not."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.documents import Document, read_document, read_file, split_passages
from inglenook.memory.prompt.layers.message import Enclosure, pages_text
from inglenook.memory.text.prose import shorten
from inglenook.vault.vault import Vault
from inglenook.work import Work


@dataclass(frozen=True)
class File:
    """A file that has been read and can be sent with a message."""

    data: bytes
    document: Document

    @property
    def name(self) -> str:
        return self.document.name

    @classmethod
    def from_path(cls, path: Path | str, work: Work | None = None) -> "File":
        return cls.from_bytes(Path(path).name, read_file(Path(path)), work)

    @classmethod
    def from_bytes(cls, name: str, data: bytes, work: Work | None = None) -> "File":
        return cls(data, read_document(name, data, work))

    @property
    def pages(self) -> list[tuple[int | None, str]]:
        return [(page.number, page.text) for page in self.document.pages]


def as_document(text: str) -> tuple[str, File]:
    """An overlong message as a file, with its first and last words, where a request usually is, as the message."""
    return f"{shorten(text, 240)}\n\n…{text[-240:].partition(' ')[2]}", File.from_bytes(
        "Long message.txt", text.encode()
    )


def enclose(files: Sequence[File], room: int, model: AnyChatModel) -> list[Enclosure]:
    """The smallest go in whole, as many as `room` holds."""
    whole: dict[int, str] = {}
    for at in sorted(range(len(files)), key=lambda at: len(files[at].document.text)):
        text = pages_text(files[at].pages, files[at].document.mime)
        if len(text) <= 16 * room and (tokens := model.count(text) + model.count(files[at].name) + 24) <= room:
            whole[at] = text
            room -= tokens
    return [Enclosure(file.name, whole.get(at, "")) for at, file in enumerate(files)]


def store(home: Vault, chat_id: int, message_id: int | None, file: File, whole: bool, **details: object) -> None:
    pages = file.pages
    if not whole and file.document.is_table:
        # Rows mean nothing without their header, which each of these passages repeats.
        pages = [(passage.page, passage.text) for passage in split_passages(file.document)]
    home.attachments.add(
        chat_id, message_id, file.name, [file.data], pages, mime=file.document.mime, whole=whole, **details
    )


def what_happened(file: File, whole: bool) -> str:
    how = "was read whole" if whole else "is too long to read at once, so its passages are looked up for each question"
    return " ".join([f"“{file.name}” {how}.", *file.document.warnings])
