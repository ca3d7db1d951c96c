"""Turns the records of one chat into that chat."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from inglenook.transfer.formats.gemini.boilerplate import Boilerplate, canvas
from inglenook.transfer.formats.gemini.records import ActivityRecord, Upload
from inglenook.transfer.formats.gemini.replies import markdown
from inglenook.transfer.incoming import ONLY_AN_ATTACHMENT, IncomingConversation
from inglenook.transfer.json_values import as_text
from inglenook.vault.incoming import IncomingChat, IncomingFile, IncomingMessage

# Every zone is a whole number of these from UTC, so the rest is the same in a page and in JSON, wherever made.
_QUARTER_HOUR = 900
_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=["'](?!\w+:)([^"'<>]+)["'][^<>]*>""", re.IGNORECASE)


def read_conversation(
    uid: str, records: Iterable[tuple[int, ActivityRecord]], wording: Boilerplate, note_file: Callable[[str, str], None]
) -> IncomingConversation:
    """`records` come with their times, oldest first. `note_file` is told each file's id and its name in the export."""
    chat = IncomingChat(uid, "", "import", 0, 0)
    seen: Counter[str] = Counter()
    parent, last = None, None

    def attach(uploads: Iterable[Upload], message_uid: str) -> None:
        for upload in uploads:
            chat.files.append(IncomingFile(f"file-{_digest(message_uid, upload.stored)}", upload.name, message_uid))
            note_file(chat.files[-1].uid, upload.stored)

    for time, record in records:
        chat.started, chat.updated = chat.started or time, max(chat.updated, time)
        prompt = wording.prompt(record)
        if prompt is None:
            name, text = canvas(record) or ("", "")
            pages = [(None, "\n\n".join(filter(None, [text, *map(markdown, record.replies)])))]
            chat.files.append(IncomingFile(_digest(time % _QUARTER_HOUR, name), name, kind="canvas", pages=pages))
            continue
        # Branching logs the turn that it starts from once more.
        if (prompt, record.replies) == last and (
            record.title.startswith("Branched") or time == chat.messages[-1].created
        ):
            continue
        last, key = (prompt, record.replies), _digest(time % _QUARTER_HOUR, "".join(prompt.split()))
        seen[key] += 1
        asked = f"{key}-{seen[key]}"
        chat.messages.append(IncomingMessage(asked, parent, "user", prompt or ONLY_AN_ATTACHMENT, time, True))
        attach(record.uploads, asked)
        parent = asked
        for draft, reply in enumerate(record.replies):
            stored = (
                [unquote(html.unescape(each)) for each in _PICTURE.findall(as_text(reply))] if "<img" in reply else []
            )
            text = markdown(_PICTURE.sub("", reply) if stored else reply)
            if text or stored:
                answer = f"{asked}-{draft}"
                chat.messages.append(
                    IncomingMessage(answer, asked, "assistant", text or ONLY_AN_ATTACHMENT, time, parent == asked)
                )
                attach(map(Upload, stored, stored), answer)
                parent = answer if parent == asked else parent
    return IncomingConversation(chat)


def _digest(first: str | int, second: str) -> str:
    """Shorter than the ids that are taken to be unique among all chats, which these are not."""
    return hashlib.sha256(f"{first} {second}".encode()).hexdigest()[:20]
