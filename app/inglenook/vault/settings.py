"""What the user has chosen, stored in the vault."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from inglenook.errors import InglenookError
from inglenook.vault.database import Database

LONGEST_INSTRUCTIONS = 1500

History = Literal["keep", "off", "expire", "memories_only"]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str = ""
    """A catalog id or the path of a GGUF file."""
    model_files: tuple[str, ...] = ()
    """GGUF files that the user has chosen before, to offer again."""
    temperature: float = Field(default=0.5, ge=0, le=2)
    """Lower is steadier, and higher is more inventive."""
    think: bool = False
    """Whether a model that can reason before it replies does so."""
    context_size: int | None = Field(default=None, ge=1024, le=262144)
    """In tokens. None chooses it from the machine's memory."""
    use_gpu: bool = True
    """Whether the model runs on the graphics card, where there is one that works."""

    about_user: str = Field(default="", max_length=LONGEST_INSTRUCTIONS)
    """The custom instructions' half about the user."""
    instructions: str = Field(default="", max_length=LONGEST_INSTRUCTIONS)
    """The custom instructions' half about how to reply."""
    traits_line: str | None = Field(default=None, max_length=300)
    """The user's own wording of the inferred line. None infers it."""
    layers_off: frozenset[str] = frozenset()
    """Layers of the prompt that are left out."""
    session_fields_off: frozenset[str] = frozenset()
    """Fields of the session layer that are left out."""

    approve_every_fact: bool = False
    """Whether every learned fact is only suggested."""
    learning_paused: bool = False
    """Whether background learning waits."""
    digest_cap: int = Field(default=256, ge=15, le=100_000)
    """How many summaries are kept. Pinned and edited ones, and those with no transcript, are never pruned."""

    history: History = "keep"
    """Whether chats are kept, never saved, deleted after a time, or deleted once they are learned from."""
    expire_after_days: int = Field(default=30, ge=1, le=36500)
    """Counted from a chat's last message."""
    expire_pinned: bool = False
    """Whether pinned chats are deleted too."""
    expire_imported: bool = False
    """Whether imported chats are deleted too."""

    lock_after_minutes: int = Field(default=0, ge=0, le=1440)
    """How long the window may be idle before it locks; 0 is never."""
    automatic_backups: bool = True
    """Whether a backup is made each day."""
    backup_gigabytes: int = Field(default=5, ge=1, le=1000)
    """The most room that automatic backups take, though the newest always stays."""

    recovery_code_saved: bool = False
    """Whether the user has confirmed keeping the recovery code."""
    first_run_done: bool = False
    """Whether the window's first run has been finished."""
    appearance: dict[str, str | int | float | bool] = {}
    """The window's own choices, such as its theme and size."""

    def changed(self, **changes: Any) -> "Settings":
        try:
            return Settings.model_validate({**self.model_dump(), **changes})
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0]).replace("_", " ")
            raise InglenookError(
                f"The setting “{name}” was not saved. {fault['msg']}: change it and try again."
            ) from None


class SettingsStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self) -> Settings:
        stored = json.loads(self._db.value("SELECT value FROM meta WHERE key = 'settings'"))
        # A setting that only another release knows must not keep the vault shut.
        return Settings.model_validate({name: value for name, value in stored.items() if name in Settings.model_fields})

    def update(self, **changes: Any) -> Settings:
        with self._db.transaction():
            settings = self.get().changed(**changes)
            stored = settings.model_dump_json(exclude_defaults=True)
            self._db.run("UPDATE meta SET value = ? WHERE key = 'settings'", [stored])
        return settings
