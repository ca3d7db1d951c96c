"""The records that every format yields, whoever wrote the export."""

from dataclasses import dataclass, field

from inglenook.transfer.records import Instructions
from inglenook.vault.incoming import IncomingChat, IncomingFile

ONLY_AN_ATTACHMENT = "[attachment]"


@dataclass(frozen=True)
class IncomingMemory:
    """Something that the other assistant remembered, and where it is known, the user's message that led to it."""

    text: str
    when: float | None = None
    message_uid: str | None = None


@dataclass
class ChatMemory:
    facts: list[IncomingMemory] = field(default_factory=list)
    forget_requests: list[str] = field(default_factory=list)
    instructions: Instructions | None = None


@dataclass(frozen=True)
class IncomingConversation:
    chat: IncomingChat
    remembered: ChatMemory = field(default_factory=ChatMemory)


@dataclass
class IncomingProject:
    """Its chats name it in `project_uid`. A name that is `made_up` must not replace one that is known."""

    uid: str
    name: str
    made_up: bool = False
    instructions: str = ""
    files: list[IncomingFile] = field(default_factory=list)
    memories: list[IncomingMemory] = field(default_factory=list)
    sealed: bool = False
    on_device: bool = False
    archived: bool = False
