"""The tree of messages in each chat, and the record of what each reply was given."""

import dataclasses
import json
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable

from inglenook.errors import NotFound
from inglenook.vault.database import AMONG, Database, id_list
from inglenook.vault.records import Message, PromptRecord, RecentUsage, Reference, Role


class MessageStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, chat_id: int, parent_id: int | None, role: Role, text: str, **details: object) -> Message:
        """Add a message under `parent_id` and make it the chat's tip."""
        values = {"uid": str(uuid.uuid4()), "created": time.time(), **details}
        with self._db.transaction():
            if parent_id != self._db.value("SELECT tip_id FROM chats WHERE id = ?", [chat_id]):
                self.set_tip(chat_id, parent_id)
            added = self._db.insert("messages", chat_id=chat_id, parent_id=parent_id, role=role, text=text, **values)
            self._db.update("chats", chat_id, tip_id=added, updated=values["created"])
            return self.get(added)

    def find(self, message_id: int) -> Message | None:
        return self._db.record(Message, "SELECT * FROM messages WHERE id = ?", [message_id])

    def get(self, message_id: int) -> Message:
        if message := self.find(message_id):
            return message
        raise NotFound("That message is gone: its chat was deleted or has expired. Start a new chat.")

    def several(self, ids: Iterable[int]) -> list[Message]:
        return self._db.records(Message, f"SELECT * FROM messages WHERE id {AMONG} ORDER BY id", [id_list(ids)])

    def update(self, message_id: int, **values: object) -> None:
        self._db.update("messages", message_id, **values)

    def count(self, chat_id: int) -> int:
        return int(self._db.value("SELECT count(*) FROM messages WHERE chat_id = ?", [chat_id]))

    def in_chat(self, chat_id: int) -> list[Message]:
        """Every branch, parents before their children."""
        return self._db.records(Message, "SELECT * FROM messages WHERE chat_id = ? ORDER BY id", [chat_id])

    def branch(self, chat_id: int, last: int = -1, before: int | None = None) -> list[Message]:
        """The current branch, oldest first; or only its `last` messages, ending just above the message `before`."""
        sql = """SELECT * FROM messages WHERE chat_id = ?1 AND on_branch AND (?2 IS NULL OR id < ?2)
            ORDER BY id DESC LIMIT ?3"""
        return self._db.records(Message, sql, [chat_id, before, last])[::-1]

    def memorable(self, chat_id: int) -> list[Message]:
        """The user's own messages in a chat that may feed memory, oldest first."""
        sql = "SELECT * FROM memorable_messages WHERE chat_id = ? AND role = 'user' ORDER BY id"
        return self._db.records(Message, sql, [chat_id])

    def any_hidden(self, chat_id: int) -> bool:
        sql = "SELECT 1 FROM messages WHERE chat_id = ? AND role = 'user' AND (withheld OR wiped) LIMIT 1"
        return bool(self._db.value(sql, [chat_id]))

    def children(self, chat_id: int) -> dict[int | None, list[int]]:
        """Each message's children, oldest first. The roots are under None."""
        children: dict[int | None, list[int]] = defaultdict(list)
        for child, parent in self._parents(chat_id).items():
            children[parent].append(child)
        return dict(children)

    def path_to(self, chat_id: int, message_id: int | None) -> list[int]:
        """The ids from the root down to a message."""
        parents = self._parents(chat_id)
        path = []
        while message_id in parents:
            path.append(message_id)
            message_id = parents[message_id]
        return path[::-1]

    def set_tip(self, chat_id: int, tip_id: int | None) -> None:
        """Make the branch that ends at `tip_id` the current one."""
        with self._db.transaction():
            path = id_list(self.path_to(chat_id, tip_id))
            self._db.run(
                f"UPDATE messages SET on_branch = NOT on_branch WHERE chat_id = ? AND on_branch != (id {AMONG})",
                [chat_id, path],
            )
            self._db.update("chats", chat_id, tip_id=tip_id)

    def record_prompt(self, reply_id: int, record: PromptRecord) -> None:
        self._db.run("REPLACE INTO prompts VALUES (?, ?)", [reply_id, json.dumps(dataclasses.asdict(record))])

    def prompt(self, reply_id: int) -> PromptRecord | None:
        stored = self._db.value("SELECT record FROM prompts WHERE message_id = ?", [reply_id])
        if stored is None:
            return None
        values = json.loads(stored)
        values["recalled"] = [Reference(**reference) for reference in values["recalled"]]
        lists = {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
        return PromptRecord(**values | lists)

    def usage(self, since: float, until: float) -> RecentUsage:
        """Outside projects, since every prompt may be told it."""
        recent = """FROM chats CROSS JOIN messages ON messages.chat_id = chats.id
            WHERE chats.id IN (
                SELECT id FROM chats WHERE updated >= ?1 AND project_id IS NULL ORDER BY updated DESC LIMIT 200)
            AND created >= ?1 AND created < ?2 AND NOT do_not_remember AND NOT wiped AND deleted IS NULL"""
        days, depth, length = self._db.rows(
            f"""SELECT count(DISTINCT date(created, 'unixepoch', 'localtime')),
            1.0 * count(*) / count(DISTINCT chat_id), avg(length(text)) {recent} AND role = 'user'""",
            [since, until],
        )[0]
        models = self._db.column(
            f"SELECT model {recent} AND model != '' GROUP BY model ORDER BY count(*) DESC, model LIMIT 2",
            [since, until],
        )
        return RecentUsage(days, depth or 0.0, length or 0.0, tuple(models))

    def _parents(self, chat_id: int) -> dict[int, int | None]:
        rows = self._db.rows("SELECT id, parent_id FROM messages WHERE chat_id = ? ORDER BY id", [chat_id])
        return {row["id"]: row["parent_id"] for row in rows}
