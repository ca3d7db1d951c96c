"""The files beside the conversations: ratings, attachments, their names and memory. `user.json` is never read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from inglenook.transfer.export_files import PRIVATE, ExportFiles
from inglenook.transfer.formats.chatgpt.memory import account_summaries
from inglenook.transfer.incoming import IncomingMemory
from inglenook.transfer.json_array import decoded
from inglenook.transfer.json_values import as_list, as_object, as_text, embedded
from inglenook.transfer.limits import LARGEST_SIDE_FILE, Damaged
from inglenook.transfer.zips import Member

_RATINGS = {"thumbsup": 1, "thumbsdown": -1}
_ID_ENDS = re.compile(r"[.-]")
_LONGEST_ID = 100


class SideFiles:
    def __init__(self, source: ExportFiles) -> None:
        self._source = source
        self._ratings = dict(self._read_ratings())
        self._names = {
            as_text(stored).removesuffix(".dat"): as_text(name)
            for names in self._read("conversation_asset_file_names.json")
            for stored, name in as_object(names).items()
        }
        # An id may itself hold dashes, so a file is listed under everything that could be its id.
        self._files = {
            member.base_name[: end.start()]: member
            for member in [*source.uploads, *source.members]
            if member.base_name not in PRIVATE
            for end in _ID_ENDS.finditer(member.base_name + ".", len("file-"), _LONGEST_ID)
        }

    def rating(self, chat_uid: str, message_uid: str) -> tuple[int, str]:
        return self._ratings.get((chat_uid, message_uid), (0, ""))

    def file(self, uid: str) -> Member | None:
        return self._files.get(uid)

    def name_of(self, uid: str) -> str:
        if name := self._names.get(uid):
            return name
        member = self.file(uid)
        return member.base_name.removeprefix(f"{uid}-") if member else uid

    def listed_shards(self) -> list[str]:
        return [
            as_text(name).rpartition("/")[2]
            for manifest in self._read("export_manifest.json")
            for logical in [as_object(as_object(manifest).get("logical_files")).get("conversations.json")]
            for name in as_list(as_object(logical).get("files"))
        ]

    def has_group_chats(self) -> bool:
        return any(as_object(stored).get("chats") or as_list(stored) for stored in self._read("group_chats.json"))

    def summaries(self) -> list[IncomingMemory]:
        return [memory for stored in self._read("conversation_summaries.json") for memory in account_summaries(stored)]

    def _read_ratings(self) -> Iterator[tuple[tuple[str, str], tuple[int, str]]]:
        for stored in self._read("message_feedback.json"):
            for entry in map(as_object, as_list(stored)):
                rating = _RATINGS.get(as_text(entry.get("rating")).replace("_", "").lower(), 0)
                content = as_object(embedded(entry.get("content")))
                note = as_text(content.get("text")) or ", ".join(map(as_text, as_list(content.get("tags"))))
                message_uid = as_text(entry.get("message_id") or entry.get("id"))
                yield (as_text(entry.get("conversation_id")), message_uid), (rating, note)

    def _read(self, name: str) -> Iterator[Any]:
        return side_file(self._source, name)


def side_file(source: ExportFiles, name: str) -> Iterator[Any]:
    """What each JSON file of that name holds."""
    for member in source.members:
        if member.base_name == name and not member.name.endswith(f"sites/{name}"):
            try:
                yield json.loads("".join(decoded(_limited(member))) or "null", strict=False)
            except (Damaged, ValueError, RecursionError):
                left_out(source, name)


def left_out(source: ExportFiles, name: str) -> None:
    source.warnings.append(f"{name} could not be read, so it was left out. A fresh export should bring it.")


def _limited(member: Member) -> Iterator[bytes]:
    size = 0
    for block in member.blocks():
        size += len(block)
        if max(size, member.size) > LARGEST_SIDE_FILE:
            raise Damaged("too large")
        yield block
