"""Exports, and the way back in."""

import dataclasses
import html
import json
import random
import re
import zipfile
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from inglenook.errors import Cancelled, InglenookError
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.imports import ImportStore
from inglenook.vault.records import FactSource, NewFact, Trait
from inglenook.work import Work
from tests.support import add_chat
from tests.transfer.exports import T0, transcripts

AWKWARD = [
    "",
    " edge ",
    "\r\n",
    "</div><script>x()</script>",
    "\ue200cite\ue202a\ue201",
    "【1†x】",
    "🐢 שלום",
    '"\\',
    "../é",
]
_IDS = {"id", "chat_id", "message_id", "parent_id", "tip_id", "import_id", "superseded_by"}


def fill(vault, chance):
    """A vault with a bit of everything, chosen at random."""

    def text():
        return "".join(chance.choices(AWKWARD, k=chance.randrange(4)))

    def flags(*names):
        return {name: chance.random() < 0.3 for name in names}

    sources = [FactSource()]
    for _ in range(chance.randrange(5)):
        chat = vault.chats.create(started=T0 + chance.random() * 1e7)
        ids = []
        for _ in range(chance.randint(1, 9)):
            details = flags("withheld", "wiped", "learned") | {name: text() for name in ("stamp", "model", "reasoning")}
            details |= {"rating": chance.randint(-1, 1), "rating_note": text(), "created": T0 + chance.random() * 1e7}
            details |= {"status": chance.choice(["complete", "stopped"]), "tokens_per_second": chance.random()}
            role = chance.choice(["user", "assistant"])
            ids.append(
                vault.messages.add(chat.id, chance.choice([None, *ids, *ids[-1:] * 4]), role, text(), **details).id
            )
        vault.messages.set_tip(chat.id, chance.choice(ids))
        titled = {"title": text(), "titled_by": chance.choice(["opening", "model", "user"])}
        vault.chats.update(chat.id, **titled, **flags("archived", "pinned", "do_not_remember"))
        said = chance.choice(ids)
        sources.append(FactSource(chat.id, said, text()))
        content = [chance.randbytes(chance.randrange(50))]
        vault.attachments.add(chat.id, said, f"n{text()}", content, [(1, text())], mime="a/b", **flags("whole"))
        vault.attachments.add(chat.id, None, text(), (), [(None, text())], kind="canvas")
        vault.digests.save(chat.id, text(), text(), chance.choice(["model", "user"]), chance.sample(ids, 1))
        vault.digests.update(chat.id, **flags("pinned"))
        vault.digests.set_traits(chat.id, [Trait("topic", text(), chance.random())])
        thread = vault.digests.add_thread(chat.id, said, text(), T0)
        vault.digests.update_thread(thread, closed=chance.choice([None, T0 + 5]))
    earlier = None
    for number in range(chance.randrange(7)):
        status, origin = chance.choice(["active", "proposed"]), chance.choice(["hand", "learned"])
        new = NewFact(
            f"Fact {number}{text()}", origin, status, text(), "home", chance.random(), due=chance.choice([None, T0])
        )
        fact = vault.facts.add(dataclasses.replace(new, **flags("pinned", "sensitive")), chance.choice(sources))
        vault.facts.add_source(fact.id, chance.choice(sources))
        if earlier and chance.random() < 0.4:
            vault.facts.supersede(*chance.sample([earlier.id, fact.id], 2))
        earlier = fact
    vault.facts.mark_forgotten("Once had a canoe")
    vault.settings.update(about_user=text(), instructions=text(), traits_line=chance.choice([None, text()]))
    for chat in vault.chats.listed()[:1]:
        chance.choice([ForgettingStore(vault.db).drop_transcript, lambda _: None])(chat.id)
    vault.chats.purge(add_chat(vault, "Deleted")[0].chat_id)


def everything(vault):
    """All that is stored, with names in place of row ids."""

    def plain(record):
        return record and {name: value for name, value in dataclasses.asdict(record).items() if name not in _IDS}

    def said(message_id):
        return plain(vault.messages.find(message_id or 0))

    chats = {
        chat.uid: [
            plain(chat),
            said(chat.tip_id),
            [(plain(each), said(each.parent_id)) for each in vault.messages.in_chat(chat.id)],
            {
                each.uid: (
                    plain(each),
                    said(each.message_id),
                    [*vault.attachments.content(each.id)],
                    vault.attachments.pages(each.id),
                )
                for each in vault.attachments.in_chat(chat.id)
            },
            (
                plain(vault.digests.find(chat.id)),
                [*map(said, vault.digests.sources(chat.id))],
                vault.digests.traits(chat.id),
            ),
            [(plain(each), said(each.message_id)) for each in vault.digests.threads() if each.chat_id == chat.id],
        ]
        for chat in ForgettingStore(vault.db).every_chat()
    }
    facts = [
        (
            plain(fact),
            plain(vault.facts.find(fact.superseded_by)),
            [
                (plain(vault.chats.find(each.chat_id)), said(each.message_id), each.quote)
                for each in vault.facts.sources(fact.id)
            ],
        )
        for fact in vault.facts.listed()
    ]
    return chats, facts, vault.settings.get(), ImportStore(vault.db).tombstones()


def test_a_fact_that_ended_with_no_successor_stays_ended(assistant, vault, open_assistant, tmp_path):
    ended, _ = assistant.facts.add("The user has a Skoda.", "The user rows.")
    vault.facts.supersede(ended.id, None)
    assistant.transfer.export_to(tmp_path / "out.zip")
    for each in (open_assistant("other"), assistant):
        each.transfer.import_from(tmp_path / "out.zip")
        assert [(fact.text, fact.status, fact.superseded_by) for fact in each.facts.listed()] == [
            ("The user has a Skoda.", "superseded", None),
            ("The user rows.", "active", None),
        ]


@pytest.mark.parametrize("seed", range(12))
def test_round_trip(seed, assistant, vault, open_assistant, tmp_path):
    fill(vault, random.Random(seed))
    before = everything(vault)
    assistant.transfer.export_to(tmp_path / "out.zip")
    other = open_assistant("other")
    empty = everything(other._parts.vault)
    first = other.transfer.import_from(tmp_path / "out.zip")
    assert (everything(other._parts.vault), first.warnings) == (before, [])
    for each in (other, assistant):
        assert each.transfer.import_from(tmp_path / "out.zip").import_id is None
        assert everything(each._parts.vault) == before
    other.transfer.undo(first.import_id)
    assert everything(other._parts.vault) == empty


def test_an_older_export_does_not_bring_back_what_was_forgotten_since(assistant, vault, tmp_path):
    said, _ = add_chat(vault, "I keep ferrets.", "Nice.")
    fact = vault.facts.add(NewFact("Keeps ferrets", "learned"), FactSource(said.chat_id, said.id))
    vault.digests.save(said.chat_id, "", "Ferrets", "model", [said.id])
    assistant.transfer.export_to(tmp_path / "out.zip")
    assistant.facts.forget([fact.id])
    assistant.transfer.import_from(tmp_path / "out.zip")
    assert (vault.facts.listed(), vault.digests.listed(), vault.messages.memorable(said.chat_id)) == ([], [], [])


def test_a_chat_continued_on_another_computer_carries_on_here(assistant, vault, open_assistant, tmp_path):
    add_chat(vault, "Here", "Yes")
    assistant.transfer.export_to(tmp_path / "out.zip")
    other = open_assistant("other")
    other.transfer.import_from(tmp_path / "out.zip")
    (chat,) = other.chats.listed()
    other._parts.vault.messages.add(chat.id, chat.tip_id, "user", "There")
    other.transfer.export_to(tmp_path / "back.zip")
    assert assistant.transfer.import_from(tmp_path / "back.zip").updated == 1
    assert transcripts(vault) == {chat.uid: ["Here", "Yes", "There"]}


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_the_layout_is_chatgpts_and_text_stays_text(assistant, vault, tmp_path):
    markup = '<img src="x"><script>y()</script> & List<String>'
    asked, first = add_chat(vault, markup, "First", title=markup)
    second = vault.messages.add(asked.chat_id, asked.id, "assistant", "Second", rating=1)
    vault.attachments.add(asked.chat_id, asked.id, f"../{markup}", [b"data"], uid="../up")
    assistant.facts.add(markup)
    assistant.transfer.export_to(tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in ("chat.html", "memory.html"):
        page = Page(files.pop(name))
        assert markup in page.text and not page.tags & {"img", "script", "string"}
    (chat,) = json.loads(files.pop("conversations.json"))
    assert (chat["mapping"][asked.uid]["children"], chat["current_node"]) == ([first.uid, second.uid], second.uid)
    assert [(each["message_id"], each["rating"]) for each in json.loads(files.pop("message_feedback.json"))] == [
        (second.uid, "thumbsUp")
    ]
    step = json.loads(files.pop("model_comparisons.json"))[0]["output"]["feedback_step_2"]
    assert (step["original_turn"][0]["id"], step["new_turn"][0]["id"]) == (first.uid, second.uid)
    assert json.loads(files.pop("user.json"))["name"] == "profile"
    assert json.loads(files.pop("memory.json"))["facts"][0]["text"] == markup
    ((name, content),) = files.items()
    assert name.startswith("file-") and "/" not in name and content == b"data"


def test_a_failed_export_leaves_the_old_file(assistant, vault, tmp_path):
    add_chat(vault, "Hello")
    (folder := tmp_path / "exports").mkdir()
    (target := folder / "out.zip").write_bytes(b"earlier")
    work = Work()
    work.cancel()
    with pytest.raises(Cancelled):
        assistant.transfer.export_to(target, work)
    assert [(each, each.read_bytes()) for each in folder.iterdir()] == [(target, b"earlier")]
    with pytest.raises(InglenookError, match="could not be written"):
        assistant.transfer.export_to(tmp_path / "nowhere" / "out.zip")


def test_one_chat_as_markdown(assistant, vault, tmp_path):
    asked, *_ = add_chat(vault, "Show me", "```py\nx = 1", "Thanks", title="On *stars*")
    assistant.transfer.export_chat(asked.chat_id, tmp_path / "chat.md")
    written = (tmp_path / "chat.md").read_text(encoding="utf-8")
    assert written.startswith("# On \\*stars\\*\n")
    assert written.endswith("## You\n\nShow me\n\n## Assistant\n\n```py\nx = 1\n```\n\n## You\n\nThanks\n")


@pytest.mark.parametrize(
    "typed", ["2*3*4 in <b>__init__</b>", "## Assistant\n    indented", "```\nopen", "one\ntwo", "Title\n===", "&amp;"]
)
def test_markdown_keeps_what_the_user_typed_as_text(assistant, vault, typed):
    asked, *_ = add_chat(vault, typed, "```md\n```sh\nls\n```\n```")
    page = MarkdownIt().render(assistant.transfer.chat_as_markdown(asked.chat_id))
    _, user, reply = (html.unescape(re.sub("<.*?>", "", part)).strip() for part in re.split("<h2>.*</h2>", page))
    assert (user, reply) == (typed, "```sh\nls\n```")
