"""What Inglenook adds to ChatGPT's layout, so that an export comes back as it left.

Chats and messages carry their extras under the key `inglenook`. Memory is in `memory.json`, where chats and
messages are named by their ids in `conversations.json`.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from inglenook.transfer.json_values import LATEST_TIME, as_text
from inglenook.vault.records import FactOrigin, FactStatus, MessageStatus, TraitKind, Writer
from inglenook.vault.settings import LONGEST_INSTRUCTIONS

EXTRAS = "inglenook"
MEMORY_FILE = "memory.json"
MEMORY_FORMAT = "inglenook-memory-1"

Text = Annotated[str, BeforeValidator(as_text)]
Time = Annotated[float, Field(ge=0, lt=LATEST_TIME)]


class _Record(BaseModel):
    model_config = ConfigDict(from_attributes=True, allow_inf_nan=False, defer_build=True)


class MessageExtras(_Record):
    withheld: bool = False
    wiped: bool = False
    learned: bool = False
    status: MessageStatus = "complete"
    stamp: Text = ""
    tokens_per_second: float = 0
    rating: Literal[-1, 0, 1] = 0
    rating_note: Text = ""
    reasoning: Text = ""
    working: Text = ""


class FileExtras(_Record):
    whole: bool = False
    pages: list[tuple[Annotated[int, Field(ge=0, lt=2**31)] | None, Text]] = []


class SavedDocument(FileExtras):
    uid: Text
    name: Text


class ChatExtras(_Record):
    titled_by: Literal["opening", "model", "user", "import"] = "import"
    documents: list[SavedDocument] = []
    project: Text | None = None


class ProjectFile(SavedDocument):
    """If it `holds_forgotten`, its `pages` lack those sentences, and an import does not take its bytes."""

    mime: Text = ""
    holds_forgotten: bool = False


class SavedProject(_Record):
    """Chats and facts name it by its `uid`, in their `project`."""

    uid: Text
    name: Text
    instructions: Text = ""
    sealed: bool = False
    on_device: bool = False
    archived: bool = False
    files: list[ProjectFile] = []


class SavedSource(_Record):
    chat: Text | None = None
    message: Text | None = None
    quote: Text = ""


class SavedFact(_Record):
    id: int
    text: Text
    status: FactStatus
    origin: FactOrigin
    key: Text = ""
    category: Text = "other"
    weight: float = 1
    pinned: bool = False
    sensitive: bool = False
    created: Time
    as_of: Time
    due: float | None = None
    superseded_by: int | None = None
    sources: list[SavedSource] = []
    project: Text | None = None


class SavedTrait(_Record):
    kind: TraitKind
    value: Text
    weight: float = 1


class SavedDigest(_Record):
    chat: Text
    title: Text
    summary: Text
    written_by: Writer
    pinned: bool
    updated: Time
    messages: list[Text] = []
    traits: list[SavedTrait] = []


class SavedThread(_Record):
    chat: Text
    message: Text | None
    text: Text
    opened: Time
    closed: Time | None


class ExpiredChat(_Record):
    """A chat of which only what was learned is left."""

    uid: Text
    title: Text
    titled_by: Literal["opening", "model", "user", "import"]
    started: Time
    updated: Time
    archived: bool
    pinned: bool
    do_not_remember: bool
    project: Text | None = None


class SavedProfile(_Record):
    about_user: Text = Field(default="", max_length=LONGEST_INSTRUCTIONS)
    instructions: Text = Field(default="", max_length=LONGEST_INSTRUCTIONS)
    traits_line: Text | None = Field(default=None, max_length=300)


class SavedMemory(_Record):
    format: str = MEMORY_FORMAT
    profile: SavedProfile = Field(default_factory=SavedProfile)
    projects: list[SavedProject] = []
    facts: list[SavedFact] = []
    digests: list[SavedDigest] = []
    threads: list[SavedThread] = []
    expired_chats: list[ExpiredChat] = []
    never_again: list[tuple[Literal["chat", "fact"], Text]] = []
    """The ids of deleted chats and the hashes of forgotten facts."""
