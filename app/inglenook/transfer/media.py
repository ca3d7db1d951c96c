"""Copies attachments from an export into the vault, one transaction each."""

import mimetypes
import re
import time
from collections.abc import Callable, Container, Iterator

from inglenook.plurals import counted
from inglenook.transfer.limits import DOWNLOAD_AGAIN, MB, Damaged
from inglenook.transfer.records import ImportReport
from inglenook.transfer.zips import Member
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import Attachment
from inglenook.vault.vault import Vault
from inglenook.work import Work

ReadPages = Callable[[str, bytes], list[tuple[int | None, str]]]

_LARGEST_READ_FOR_TEXT = 4 * MB
_SIGNATURES = {
    rb"\x89PNG": "image/png",
    rb"\xff\xd8\xff": "image/jpeg",
    rb"GIF8[79]a": "image/gif",
    rb"RIFF....WEBP": "image/webp",
    rb"RIFF....WAVE": "audio/wav",
    rb"....ftyphei": "image/heic",
    rb"%PDF-": "application/pdf",
}


def store_media(
    vault: Vault,
    find: Callable[[str], Member | None],
    wanted: Container[str],
    read_pages: ReadPages,
    report: ImportReport,
    work: Work,
) -> None:
    """Any attachment that has only its name is filled, so a second run finishes what the first left out."""
    waiting = [each for each in ImportStore(vault.db).attachments_without_bytes() if each.uid in wanted]
    found = [(attachment, member) for attachment in waiting if (member := find(attachment.uid))]
    report.files_missing = sum(not find(each.uid) and not vault.attachments.pages(each.id) for each in waiting)
    total, done, damaged = sum(member.size for _, member in found), 0, 0
    for attachment, member in found:
        work.report("Storing attachments", done, total)
        try:
            report.files += _store(vault, attachment, member, read_pages, work)
        except Damaged:
            damaged += 1
        done += member.size
        # The write lock is not fair: without a pause, this thread would take it straight back.
        time.sleep(0.001)
    if damaged:
        report.warnings.append(f"{counted(damaged, 'attachment')} could not be read. {DOWNLOAD_AGAIN}")


def _store(vault: Vault, attachment: Attachment, member: Member, read_pages: ReadPages, work: Work) -> bool:
    def blocks() -> Iterator[bytes]:
        for block in member.blocks():
            work.check()
            yield block

    with member.open() as file:
        start = file.read(_LARGEST_READ_FOR_TEXT + 1)
    mime = _mime(attachment, start)
    readable = len(start) <= _LARGEST_READ_FOR_TEXT and not mime.startswith(("image/", "audio/", "video/"))
    pages = read_pages(attachment.name, start) if readable and not vault.attachments.pages(attachment.id) else []
    with vault.db.transaction():
        if not start or not ImportStore(vault.db).claim_for_bytes(attachment.id, mime):
            return False
        vault.attachments.fill(attachment.id, blocks())
        vault.attachments.add_pages(attachment.id, pages)
    return True


def _mime(attachment: Attachment, start: bytes) -> str:
    sniffed = (mime for signature, mime in _SIGNATURES.items() if re.match(signature, start, re.DOTALL))
    return attachment.mime or next(sniffed, "") or mimetypes.guess_type(attachment.name)[0] or ""
