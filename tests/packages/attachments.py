"""Files that between them need every library that reads a document."""

from tests.documents.pictures import drawn, saved
from tests.packages.installed import ROOT, expect
from tests.transfer.exports import zipped

WRITTEN = ROOT / "tests" / "documents" / "written"
_OPEN_XML = "http://schemas.openxmlformats.org"


def scan(words, kind="PDF"):
    """A picture of the words, with no text in the file."""
    return saved(drawn([words]), kind)


def _word(text):
    link = f'Id="r" Type="{_OPEN_XML}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"'
    links = f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships"><Relationship {link}/></Relationships>'
    body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>"
    document = f'<w:document xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main">{body}</w:document>'
    return zipped({"_rels/.rels": links.encode(), "word/document.xml": document.encode()})


def _files():
    """By name: the content, and words that must reach the model."""
    letter = "Паром уходит в среду утром, а билеты лежат в верхнем ящике стола."
    mail = b"From: a@example.org\nSubject: Ferry\nContent-Type: text/html\n\n<p>Bring <b>oilskins</b></p>"
    return {
        "письмо.txt": (letter.encode("cp1251"), "Паром"),
        "ticket.pdf": ((WRITTEN / "ticket.pdf").read_bytes(), "pier nine"),
        "scan.pdf": (scan("Dogs travel free"), "Dogs travel"),
        "sign.jpg": (scan("No bicycles on deck", "JPEG"), "bicycles"),
        "cabins.docx": (_word("Cabins are aft."), "Cabins are aft"),
        "meals.rtf": (rb"{\rtf1\ansi Supper is at six.}", "Supper is at six"),
        "reply.eml": (mail, "oilskins"),
        "sheet.xlsx": ((WRITTEN / "sheet.xlsx").read_bytes(), "Crème | 15%"),
        "struck.ods": ((WRITTEN / "struck.ods").read_bytes(), "Attic | 48 m²"),
    }


def prompt_with(app, paths):
    """What the model is given in a chat that these files were attached to."""
    attached = [each for path in paths for each in ("--attach", path)]
    chat = app.json("ask", "Read these.", *attached, "--max-tokens", 1)["chat"]
    return app.json("context", "And?", "--chat", chat)["prompt"]


def check(app, folder):
    files = _files()
    for name, (content, _) in files.items():
        (folder / name).write_bytes(content)
    prompt = prompt_with(app, [folder / name for name in files])
    for name, (_, words) in files.items():
        expect(words in prompt, f"{name} is read", prompt)
