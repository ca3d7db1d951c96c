"""Projects, and which chats, facts and files are in each."""

import time
import uuid
from collections.abc import Iterable
from itertools import count

from inglenook.errors import NotFound
from inglenook.vault.database import AMONG, Database, id_list
from inglenook.vault.facts import FactStore
from inglenook.vault.records import Attachment, FactSource, Project
from inglenook.vault.scope import GENERAL, Scope

LONGEST_NAME = 100


class ProjectStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, name: str, **details: object) -> Project:
        return self.get(self._db.insert("projects", name=name, **{"uid": str(uuid.uuid4()), **details}))

    def find(self, project_id: int | None) -> Project | None:
        return self._db.record(Project, "SELECT * FROM projects WHERE id = ?", [project_id]) if project_id else None

    def get(self, project_id: int) -> Project:
        if project := self.find(project_id):
            return project
        raise NotFound("That project is gone; it may have been deleted. Pick one from the list of projects.")

    def with_uid(self, uid: str | None) -> Project | None:
        return self._db.record(Project, "SELECT * FROM projects WHERE uid = ?", [uid])

    def uid_of(self, project_id: int | None) -> str | None:
        return project.uid if (project := self.find(project_id)) else None

    def listed(self) -> list[Project]:
        return sorted(self._db.records(Project, "SELECT * FROM projects"), key=lambda each: each.name.casefold())

    def recently_used(self, limit: int) -> list[int]:
        """Ids, by their latest chat. Archived projects are left out."""
        rows = self._db.rows(
            """SELECT id FROM projects WHERE NOT archived
            ORDER BY (SELECT max(updated) FROM chats WHERE project_id = projects.id) DESC, id DESC LIMIT ?""",
            [limit],
        )
        return [row["id"] for row in rows]

    def free_name(self, name: str, project_id: int | None = None) -> str:
        """The name itself, or with a number if a project other than this one has it."""
        taken = {each.name.casefold() for each in self.listed() if each.id != project_id}
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        return next(each for each in names if each.casefold() not in taken)

    def scope(self, project_id: int | None) -> Scope:
        """A chat that outlives its project, as one in memory can, sees nothing."""
        if project_id is None:
            return GENERAL
        project = self.find(project_id)
        return Scope(project_id, not project or project.sealed)

    def update(self, project_id: int, **values: object) -> None:
        self._db.update("projects", project_id, **values)

    def of_chat(self, chat_id: int) -> int | None:
        found: int | None = self._db.value("SELECT project_id FROM chats WHERE id = ?", [chat_id])
        return found

    def chat_ids(self, project_id: int) -> list[int]:
        """Expired chats too."""
        sql = "SELECT id FROM chats WHERE project_id = ? AND mode != 'file' AND deleted IS NULL"
        return self._db.column(sql, [project_id])

    def move_chat(self, chat_id: int, project_id: int | None) -> list[int]:
        """Returns the facts that go with it. One stays if a chat that is left behind, or the user, also gave it."""
        with self._db.transaction():
            moved = self._db.column(
                """UPDATE facts SET project_id = ?3 WHERE project_id IS ?2 AND ?2 IS NOT ?3
                AND id IN (SELECT fact_id FROM fact_sources WHERE chat_id = ?1) AND NOT EXISTS (
                    SELECT 1 FROM fact_sources LEFT JOIN chats ON chats.id = chat_id WHERE fact_id = facts.id
                    AND (chat_id IS NULL OR (chat_id != ?1 AND deleted IS NULL AND chats.project_id IS ?2)))
                RETURNING id""",
                [chat_id, self.of_chat(chat_id), project_id],
            )
            self._db.update("chats", chat_id, project_id=project_id, placed=True)
            if project_id is not None:
                self._revive_what_they_replaced(moved)
            self._settle(moved)
        return moved

    def make_general(self, fact_ids: Iterable[int]) -> None:
        """They count as entered by hand, so they follow no chat from now on."""
        sql = f"UPDATE facts SET project_id = NULL WHERE project_id IS NOT NULL AND id {AMONG} RETURNING id"
        with self._db.transaction():
            moved = self._db.column(sql, [id_list(fact_ids)])
            for fact_id in moved:
                FactStore(self._db).add_source(fact_id, FactSource())
            self._settle(moved)

    def add_holder(self, project_id: int, uid: str | None = None, import_id: int | None = None) -> int:
        """The hidden chat that one of a project's files is attached to."""
        now = time.time()
        return self._db.insert(
            "chats",
            uid=uid or str(uuid.uuid4()),
            title="A project’s file",
            titled_by="user",
            mode="file",
            started=now,
            updated=now,
            transcript_gone=True,
            do_not_remember=True,
            project_id=project_id,
            import_id=import_id,
        )

    def files(self, project_id: int | None) -> list[Attachment]:
        sql = """SELECT attachments.* FROM chats JOIN attachments ON chat_id = chats.id
            WHERE project_id = ? AND mode = 'file' ORDER BY attachments.id"""
        return self._db.records(Attachment, sql, [project_id]) if project_id else []

    def dissolve(self, project_ids: Iterable[int]) -> None:
        """Delete projects with their files. Their chats and facts become general."""
        with self._db.transaction():
            for project_id in project_ids:
                self._db.run("DELETE FROM chats WHERE project_id = ? AND mode = 'file'", [project_id])
                self._db.run("UPDATE chats SET project_id = NULL WHERE project_id = ?", [project_id])
                sql = "UPDATE facts SET project_id = NULL WHERE project_id = ? RETURNING id"
                self._settle(self._db.column(sql, [project_id]))
                self._db.run("DELETE FROM projects WHERE id = ?", [project_id])

    def note_deleted(self, project: Project) -> None:
        """So that neither a restore nor an import brings it back."""
        self._db.run("INSERT OR IGNORE INTO forgotten VALUES ('project', 0, ?)", [project.uid])

    def _revive_what_they_replaced(self, moved: list[int]) -> None:
        """What is in a project ends no fact outside it. Each round passes one link of a chain of changes."""
        sql = f"""UPDATE facts SET status = newer.status, superseded_by = newer.superseded_by FROM facts AS newer
            WHERE newer.id = facts.superseded_by AND newer.id {AMONG} AND newer.project_id IS NOT facts.project_id
            RETURNING 1"""
        for _ in moved:
            if not self._db.column(sql, [id_list(moved)]):
                break

    def _settle(self, moved: list[int]) -> None:
        """Facts that have moved wait to be compared with their new neighbours, and no question spans two projects."""
        self._db.run(
            f"INSERT OR IGNORE INTO unsorted_facts SELECT id FROM facts WHERE id {AMONG} AND status = 'active'",
            [id_list(moved)],
        )
        self._db.run(
            """DELETE FROM doubts WHERE reason = 'changed' AND EXISTS (
                SELECT 1 FROM (
                    SELECT project_id FROM facts WHERE id = successor_id
                    UNION ALL SELECT project_id FROM messages JOIN chats ON chats.id = chat_id
                    WHERE messages.id = message_id
                ) WHERE project_id IS NOT (SELECT project_id FROM facts WHERE id = fact_id))"""
        )
