"""What an import or export tells its caller."""

from dataclasses import dataclass, field

from inglenook.plurals import counted


@dataclass(frozen=True)
class Instructions:
    """Custom instructions. A half that was not given is empty."""

    about_user: str = ""
    how_to_respond: str = ""


@dataclass(frozen=True)
class ImportPreview:
    """`first` and `last` are Unix seconds; `size` and `media_size` are bytes."""

    name: str
    size: int
    chats: int
    messages: int
    first: float | None
    last: float | None
    already_here: int
    deleted_here: int
    media: int
    media_size: int
    warnings: tuple[str, ...]
    services: tuple[str, ...] = ()
    """Whose export it is, such as "Claude"."""
    projects: int = 0


@dataclass
class ImportReport:
    """Every chat in the export is counted once: imported, updated, or in one of the four kinds of skipped."""

    import_id: int | None = None
    """None when nothing changed."""
    imported: int = 0
    updated: int = 0
    already_here: int = 0
    deleted_here: int = 0
    empty: int = 0
    unreadable: int = 0
    files: int = 0
    files_missing: int = 0
    proposed: int = 0
    restored_facts: int = 0
    forgotten_here: int = 0
    forget_requests: list[str] = field(default_factory=list)
    instructions: Instructions | None = None
    warnings: list[str] = field(default_factory=list)
    cancelled: bool = False
    services: tuple[str, ...] = ()
    projects: int = 0
    """Those that are new here."""

    @property
    def skipped(self) -> int:
        return self.already_here + self.deleted_here + self.empty + self.unreadable

    @property
    def headline(self) -> str:
        done = [f"imported {counted(self.imported, 'chat')}"] if self.imported else []
        done += [f"updated {counted(self.updated, 'chat')}"] if self.updated else []
        if self.cancelled:
            kept = f" after it had {' and '.join(done)}" if done else ""
            return f"The import was stopped{kept}. Import the same file again to finish."
        if done:
            return " and ".join(done).capitalize() + "."
        if self.deleted_here:
            return "There are no new chats in this export."
        return "Every chat in this export is already here." if self.already_here else "No chats were imported."

    @property
    def details(self) -> list[str]:
        """What else happened, and why, a line each."""
        lines = (
            (self.already_here, "Skipped {}: already here.", "chat", ""),
            (self.deleted_here, "Skipped {}: deleted or expired here.", "chat", ""),
            (self.empty, "Skipped {}: no messages to show.", "entry", "entries"),
            (self.unreadable, "Skipped {}: could not be read.", "chat", ""),
            (self.projects, "Added {}.", "project", ""),
            (self.files, "Stored {}.", "attachment", ""),
            (self.files_missing, "Kept only the name of {} that the export lacks.", "attachment", ""),
            (self.restored_facts, "Restored {}.", "memory", "memories"),
            (self.proposed, "Found {} for you to review.", "memory", "memories"),
            (self.forgotten_here, "Left out {} that you had forgotten here.", "memory", "memories"),
        )
        return [line.format(counted(number, noun, plural)) for number, line, noun, plural in lines if number]


@dataclass(frozen=True)
class UndoReport:
    removed: int
    reverted: int
    kept: int
    """Chats that stay because they were continued since."""
    facts: int

    @property
    def summary(self) -> str:
        lines = [f"Removed {counted(self.removed, 'chat')} and {counted(self.facts, 'memory', 'memories')}."]
        lines += [f"Took the import's additions out of {counted(self.reverted, 'chat')}."] if self.reverted else []
        lines += [f"Kept {counted(self.kept, 'chat')} that you have continued since."] if self.kept else []
        return " ".join(lines)


@dataclass(frozen=True)
class ExportReport:
    chats: int
    attachments: int
    facts: int

    @property
    def summary(self) -> str:
        return (
            f"Exported {counted(self.chats, 'chat')}, {counted(self.attachments, 'attachment')} "
            f"and {counted(self.facts, 'memory', 'memories')}."
        )
