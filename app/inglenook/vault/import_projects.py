"""Stores the projects that an import brings. What the user has set or moved here stands."""

from inglenook.vault.attachments import AttachmentStore
from inglenook.vault.counters import Counters
from inglenook.vault.database import Database
from inglenook.vault.incoming import IncomingFile
from inglenook.vault.projects import LONGEST_NAME, ProjectStore
from inglenook.vault.records import Project

_DELETED = "FROM forgotten WHERE kind = 'project' AND mark = ?"
_UNNAMED = "Imported project"


class ProjectMerger:
    """Call it in a transaction."""

    def __init__(self, db: Database, import_id: int, bring_back: bool = False) -> None:
        self._db, self._import_id, self._bring_back = db, import_id, bring_back
        self._store = ProjectStore(db)

    def needed(self, uid: str) -> Project:
        """For a chat that is in it. The name comes later."""
        if project := self._store.with_uid(uid):
            return project
        if self._db.column(f"DELETE {_DELETED} RETURNING 1", [uid]):
            Counters(self._db).raise_generation()
        name = self._store.free_name(_UNNAMED)
        return self._store.create(name, uid=uid, named_by="nobody", import_id=self._import_id)

    def keep_on_device(self, uid: str) -> None:
        if self._is_wanted(uid) and (project := self.needed(uid)).named_by == "nobody":
            self._store.update(project.id, on_device=True)

    def group(self, chat_id: int, chat_uid: str, uid: str) -> None:
        """Move in a chat that was here before."""
        if self._is_wanted(uid):
            self._store.move_chat(chat_id, self.needed(uid).id)
            self._db.run("REPLACE INTO import_marks VALUES (?, 'grouped', ?)", [self._import_id, f"{chat_uid} {uid}"])
            Counters(self._db).raise_generation()

    def describe(self, uid: str, name: str, made_up: bool, **details: object) -> Project | None:
        """None if it was deleted here."""
        if not self._is_wanted(uid):
            return None
        project = self.needed(uid)
        if project.named_by == "nobody" or (project.named_by == "guess" and not made_up):
            name = self._store.free_name(" ".join(name.split())[:LONGEST_NAME] or _UNNAMED, project.id)
            self._store.update(project.id, name=name, named_by="guess" if made_up else "export")
            self._store.update(project.id, **{key: getattr(project, key) or value for key, value in details.items()})
        return project

    def add_file(self, project: Project, file: IncomingFile) -> None:
        """Unless it is here, or was removed here."""
        if any(each.uid == file.uid for each in self._store.files(project.id)):
            return
        uid = holder_uid(project, file.uid)
        tombstone = "FROM tombstones WHERE kind = 'chat' AND mark = ?"
        if self._bring_back:
            self._db.run(f"DELETE {tombstone}", [uid])
        if not self._db.value(f"SELECT 1 {tombstone}", [uid]):
            holder = self._store.add_holder(project.id, uid, self._import_id)
            AttachmentStore(self._db).add(holder, None, file.name, (), file.pages, uid=file.uid, mime=file.mime)

    def undo(self) -> None:
        """Once its chats and facts have gone. A chat that was continued in its project keeps it alive."""
        for chat_id in self._db.column(
            """SELECT chats.id FROM chats JOIN projects ON projects.id = project_id JOIN import_marks AS marks
            ON kind = 'grouped' AND mark = chats.uid || ' ' || projects.uid WHERE marks.import_id = ?1 AND NOT EXISTS (
                SELECT 1 FROM messages WHERE chat_id = chats.id AND import_id IS NULL
                AND created >= (SELECT started FROM imports WHERE id = ?1))""",
            [self._import_id],
        ):
            self._store.move_chat(chat_id, None)
            self._db.update("chats", chat_id, placed=False)
        self._db.run("DELETE FROM chats WHERE import_id = ? AND mode = 'file'", [self._import_id])
        self._db.run(
            """DELETE FROM projects WHERE import_id = ?
            AND NOT EXISTS (SELECT 1 FROM chats WHERE project_id = projects.id)
            AND NOT EXISTS (SELECT 1 FROM facts WHERE project_id = projects.id)""",
            [self._import_id],
        )

    def _is_wanted(self, uid: str) -> bool:
        return self._bring_back or not self._db.value(f"SELECT 1 {_DELETED}", [uid])


def holder_uid(project: Project, file_uid: str) -> str:
    return f"{project.uid}/{file_uid}"
