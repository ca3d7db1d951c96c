"""An email with its attachments, through the standard library."""

import email
import email.policy
from collections.abc import Iterator
from email.message import EmailMessage
from typing import cast

import webencodings

from inglenook.citations import page_word
from inglenook.documents import formats
from inglenook.documents.decoding import decode
from inglenook.documents.formats import text
from inglenook.documents.records import Document, DocumentError, Page, refusal
from inglenook.work import Work

_HEADERS = ("From", "Reply-To", "To", "Cc", "Bcc", "Date", "Subject")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(name: str, data: bytes, work: Work) -> Document:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    if not message.is_multipart() and not any(header in message for header in _HEADERS):
        return text.read(name, data, work)
    if message.get_content_type() in _ENCRYPTED:
        raise refusal(name, "is an encrypted email. Open it in your mail program and print it to PDF")
    mail = _Mail(name, work)
    pages = (Page(None, "\n\n".join(mail.message(message))),)
    if any(part.defects for part in message.walk()):
        mail.warnings.append(f"“{name}” is damaged or cut short, so some of it may be missing.")
    return Document(name, "message/rfc822", pages, tuple(dict.fromkeys(mail.warnings)))


class _Mail:
    def __init__(self, name: str, work: Work) -> None:
        self._name, self._work = name, work
        self.warnings: list[str] = []

    def message(self, message: EmailMessage) -> Iterator[str]:
        yield "\n".join(f"{header}: {message[header]}" for header in _HEADERS if message[header])
        yield from self._part(message)
        # What follows the last part: a list's footer, the rest of a mailbox, or words after a pasted message.
        if rest := (message.epilogue or "").strip():
            yield rest.encode("utf-8", "surrogateescape").decode("utf-8", "replace")

    def _part(self, part: EmailMessage) -> Iterator[str]:
        kind = part.get_content_type()
        inner = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
        if kind == "multipart/alternative" and inner:
            # The last is the richest. Only it has the tables, and the plain one may just say to look there.
            bodies = [each for each in inner if each.is_multipart() or _is_body(each)]
            for each in [*bodies[-1:], *(each for each in inner if each not in bodies)]:
                yield from self._part(each)
        elif inner:
            for each in inner:
                yield from self.message(each) if part.get_content_maintype() == "message" else self._part(each)
        elif _is_body(part):
            yield self._body(part)
        elif kind.startswith("image/") and part["Content-ID"] and not part.is_attachment():
            self.warnings.append(f"Pictures in “{self._name}” were not read.")
        elif kind not in _SIGNATURES:
            yield from self._attachment(part.get_filename() or kind, _content(part))

    def _body(self, part: EmailMessage) -> str:
        # Mail programs use a browser's names for encodings, where Latin-1 means Windows-1252.
        content, charset = _content(part), part.get_content_charset("us-ascii")
        encoding = None if charset == "us-ascii" else webencodings.lookup(charset)  # ASCII is often said of any text.
        body: str = (
            webencodings.decode(content, encoding or "ascii")[0]
            if encoding or content.isascii()
            else decode(self._name, content)
        )
        if part.get_content_subtype() != "html":
            return body.strip()
        from inglenook.documents.formats.web_page import visible_text

        return visible_text(self._name, body)

    def _attachment(self, name: str, data: bytes) -> Iterator[str]:
        try:
            document = formats.read(name, data, self._work)
        except DocumentError as error:
            self.warnings.append(f"An attachment of “{self._name}” was not read: {error}")
            yield f"Attachment “{name}” could not be read."
            return
        self.warnings += document.warnings
        for page in document.pages:
            place = f", {page_word(document.mime)} {page.number}" if page.number else ""
            yield f"Attachment “{name}”{place}:\n{page.text}"


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename())


def _content(part: EmailMessage) -> bytes:
    if packing := part["Content-Transfer-Encoding"]:  # A space or a comment after its name would leave it packed.
        part.replace_header("Content-Transfer-Encoding", packing.cte)
    return cast(bytes, part.get_payload(decode=True) or b"")
