"""The things a vault holds. Times are Unix seconds; `schema/` explains each field."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["user", "assistant"]
ChatMode = Literal["saved", "temporary", "unsaved", "file"]
MessageStatus = Literal["complete", "length", "stopped", "interrupted"]
FactStatus = Literal["active", "proposed", "superseded"]
FactOrigin = Literal["hand", "asked", "learned", "imported"]
Writer = Literal["opening", "model", "user"]
TraitKind = Literal["topic", "skill", "style"]

CATEGORIES = (
    "identity",
    "people",
    "pets",
    "home",
    "work",
    "preferences",
    "interests",
    "belongings",
    "plans",
    "health",
    "other",
)
"""What a fact's `category` may be."""


@dataclass(frozen=True)
class Project:
    id: int
    uid: str
    name: str
    named_by: Literal["nobody", "guess", "export", "user"]
    instructions: str
    sealed: bool
    archived: bool
    on_device: bool = False


@dataclass(frozen=True)
class Chat:
    id: int
    uid: str
    title: str
    titled_by: Literal["opening", "model", "user", "import"]
    mode: ChatMode
    started: float
    updated: float
    tip_id: int | None
    window_start_id: int | None
    archived: bool
    pinned: bool
    do_not_remember: bool
    transcript_gone: bool
    import_id: int | None
    project_id: int | None = None

    @property
    def source_id(self) -> str | None:
        """Its id in the export that it came from."""
        return None if self.import_id is None else self.uid


@dataclass(frozen=True)
class Message:
    """`role` is "user" or "assistant", and `status` is "complete", "length", "stopped" or "interrupted".

    A `withheld` message can be read by the user, but is never given to a model.
    """

    id: int
    chat_id: int
    parent_id: int | None
    uid: str
    role: Role
    text: str
    created: float
    on_branch: bool = True
    withheld: bool = False
    wiped: bool = False
    learned: bool = False
    status: MessageStatus = "complete"
    stamp: str = ""
    model: str = ""
    tokens_per_second: float = 0.0
    rating: int = 0
    rating_note: str = ""
    reasoning: str = ""
    import_id: int | None = None
    working: str = ""


@dataclass(frozen=True)
class Attachment:
    id: int
    chat_id: int
    message_id: int | None
    uid: str
    kind: Literal["file", "canvas"]
    name: str
    mime: str
    size: int
    whole: bool


@dataclass(frozen=True)
class NewFact:
    """A fact before it is stored. `as_of` defaults to now."""

    text: str
    origin: FactOrigin
    status: FactStatus = "active"
    key: str = ""
    category: str = "other"
    weight: float = 1.0
    pinned: bool = False
    sensitive: bool = False
    as_of: float | None = None
    due: float | None = None
    import_id: int | None = None
    project_id: int | None = None


@dataclass(frozen=True)
class Fact:
    """`status` is "active", "proposed" or "superseded". `chat_id` is the first chat that it came from, if any."""

    id: int
    text: str
    status: FactStatus
    origin: FactOrigin
    key: str
    category: str
    weight: float
    pinned: bool
    sensitive: bool
    created: float
    as_of: float
    due: float | None
    superseded_by: int | None
    import_id: int | None
    chat_id: int | None
    project_id: int | None = None


@dataclass(frozen=True)
class FactSource:
    """Where a fact was said. With no chat, the user entered it by hand or in a chat that was not saved."""

    chat_id: int | None = None
    message_id: int | None = None
    quote: str = ""


@dataclass(frozen=True)
class Doubt:
    """A question about a saved fact: whether it has `changed`, or was `misread` to begin with.

    `successor` is the newer fact that seems to disagree, and `said` the opening of the message that raised it.
    """

    fact: Fact
    reason: Literal["changed", "misread"]
    raised: float
    successor: Fact | None = None
    said: str = ""
    chat_id: int | None = None


@dataclass(frozen=True)
class Digest:
    chat_id: int
    title: str
    summary: str
    written_by: Writer
    pinned: bool
    updated: float


@dataclass(frozen=True)
class Thread:
    """Something the user left open."""

    id: int
    chat_id: int
    message_id: int | None
    text: str
    opened: float
    closed: float | None


@dataclass(frozen=True)
class Trait:
    kind: TraitKind
    value: str
    weight: float = 1.0


@dataclass(frozen=True)
class Recap:
    chat_id: int
    through_id: int
    text: str


@dataclass(frozen=True)
class Reference:
    """Points at something that was recalled. A digest's `id` is its chat's."""

    kind: Literal["message", "attachment", "fact", "digest", "thread"]
    id: int
    page: int | None = None


@dataclass(frozen=True)
class PromptRecord:
    """What a reply was given. `choices` are the facts that it asked the user to choose from.

    `hazards` are the allergies, medicines and conditions that are shown beside it.
    """

    limit: int
    tokens: dict[str, int]
    fact_ids: tuple[int, ...] = ()
    summary_chat_ids: tuple[int, ...] = ()
    window_start_id: int | None = None
    recalled: tuple[Reference, ...] = ()
    choices: tuple[int, ...] = ()
    hazards: tuple[int, ...] = ()


@dataclass(frozen=True)
class RecentUsage:
    """How the assistant has been used lately."""

    days_active: int
    messages_per_chat: float
    message_length: float
    models: tuple[str, ...]
