"""Gemini's activity in Google Takeout."""

from datetime import UTC, datetime

import pytest

from inglenook.errors import InglenookError
from inglenook.transfer import importer
from inglenook.transfer.formats.gemini import log
from inglenook.transfer.formats.gemini.timestamps import StampReader, clock_in
from inglenook.work import Work
from tests.transfer.exports import T0, as_bytes, chat_named, saved, transcripts, zipped
from tests.transfer.gemini import page, record, turn

FOLDER = "Takeout/Meine Aktivitäten/Gemini-Apps"
LOG = [
    turn("And <b> & *this*?\n\n  Line two", "<ul><li>One</li><li>x<sup>2</sup></li></ul>", 90_000, "a1"),
    record("Gave feedback: good", 130),
    turn("Café?", "<p>Sí, <strong>ya</strong>.</p>", 120, "b2"),
    turn("Code", '<pre><code class="language-c">a &lt; b;\n</code></pre>', 0, "a1"),
]
CHATS = {
    "a1": ["Code", "```c\na < b;\n```", "And <b> & *this*?\n\n  Line two", "- One\n- x^2"],
    "b2": ["Café?", "Sí, **ya**."],
}
SEARCHES = [{**record("Searched for Gemini", 0), "header": "Search", "products": ["Search"]}]
FORMS = {
    "JSON": LOG,
    "oldest first": LOG[::-1],
    "page": page(LOG),
    "page in UTF-16": page(LOG).decode().encode("utf-16"),
    "zip": zipped({f"{FOLDER}/MeineAktivitäten.json": LOG, "Takeout/Meine Aktivitäten/Suche/a.json": SEARCHES}),
    "zip with a page": zipped({f"{FOLDER}/MeineAktivitäten.html": page(LOG), "Takeout/Gemini/gems.html": b"<div>"}),
    "rezipped": zipped({"MyActivity.html": page(LOG)}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_chats_and_no_other_adds_to_them(form, bring, vault):
    report = bring(FORMS[form], "renamed")
    assert (transcripts(vault), report.services, report.empty, report.warnings) == (CHATS, ("Gemini",), 1, [])
    first = chat_named(vault, "a1")
    assert (first.title, first.started, first.updated) == ("Code", T0, T0 + 90_000)
    assert [bring(FORMS[other]).already_here for other in ("JSON", "page")] == [2, 2]


def test_a_newer_export_adds_its_turns_and_can_be_undone(assistant, bring, vault):
    bring(LOG[1:])
    report = bring(page(LOG))
    assert (report.updated, transcripts(vault)) == (1, CHATS)
    assistant.transfer.undo(report.import_id)
    assert transcripts(vault)["a1"] == CHATS["a1"][:2]


def test_turns_with_no_link_part_at_a_pause_and_do_not_return_once_they_have_links(bring, vault):
    said = [("Three", 9000, "y"), ("Two", 1500, "x"), ("One", 0, "x")]
    bring([turn(prompt, [], after) for prompt, after, _ in said])
    assert sorted(transcripts(vault).values()) == [["One", "Two"], ["Three"]]
    linked = [turn(prompt, [], after, chat) for prompt, after, chat in [("Four", 50_000, "x"), *said]]
    assert (bring(linked).imported, bring(linked).import_id) == (1, None)
    assert sorted(transcripts(vault).values()) == [["Four"], ["One", "Two"], ["Three"]]


def test_branches_drafts_and_canvases(bring, vault):
    canvas = record("Created Gemini Canvas titled Plan", 70, subtitles=[{"name": "Sow peas"}])
    branched = turn("Start", "<p>Yes</p>", 100, "y", wording="Branched {}")
    entries = [turn("Right", "R", 110, "y"), branched, canvas, turn("Left", ["L", "Draft"], 60, "x")]
    bring([*entries, turn("Start", "<p>Yes</p>", 0, "x", "y")])
    assert transcripts(vault) == {"x": ["Start", "Yes", "Left", "L"], "y": ["Start", "Yes", "Right", "R"]}
    left = chat_named(vault, "x").id
    assert [each.text for each in vault.messages.in_chat(left) if not each.on_branch] == ["Draft"]
    assert [(each.name, vault.attachments.pages(each.id)) for each in vault.attachments.in_chat(left)] == [
        ("Plan", [(None, "Sow peas")])
    ]


@pytest.mark.parametrize("written", [as_bytes, page])
def test_uploads_are_found_under_another_ending(written, bring, vault):
    subtitles = [{"name": "1 Datei angehängt."}, {"name": "-  fern.png", "url": "my%20fern-1.png"}]
    entries = [turn("Look", "<p>A fern.</p>", 0, "x", subtitles=subtitles, attachedFiles=["my fern-1.jpg"])]
    report = bring(zipped({f"{FOLDER}/a.html": written(entries), f"{FOLDER}/my fern-1.jpg": b"\xff\xd8\xff"}))
    (file,) = vault.attachments.in_chat(chat_named(vault, "x").id)
    assert (file.name, file.mime, report.files, transcripts(vault)["x"][0]) == ("fern.png", "image/jpeg", 1, "Look")


@pytest.mark.parametrize(
    "wording",
    ["Eingegebener Prompt: {}", "Requête\xa0: {}", "送信：{}", "Has preguntado {}", "Vroeg\xa0{}", "{} 라고 입력함"],
)
@pytest.mark.parametrize("more", [0, 20])
def test_googles_wording_is_removed_in_any_language(wording, more, bring, vault):
    prompts = ["How so?", "How else?", *(f"Item {number}: {number * 7}" for number in range(more))]
    entries = [turn(prompt, "<p>So.</p>", after, "x", wording=wording) for after, prompt in enumerate(prompts)]
    report = bring([record("Feedback gegeben: gut", 99, "x"), *reversed(entries)])
    assert (transcripts(vault)["x"][::2], report.empty) == (prompts, 1)


@pytest.mark.parametrize(
    "stamp",
    [
        "Oct 3, 2025, 1:04:05\u202fPM UTC",
        "Oct 3, 2025, 12:04:05\u202fAM GMT-13:00",
        "3 Oct 2025, 14:04:05 BST",
        "03.10.2025, 15:04:05 MESZ",
        "3 oct 2025, 7:04:05 a.\xa0m. GMT-6",
        "3 oct 2025, 3:04:05 p.\xa0m. CEST",
        "3 de out. de 2025, 10:04:05 BRT",
        "3 paź 2025, 15:04:05 CEST",
        "3 окт. 2025 г., 16:04:05 MSK",
        "3.10.2025 klo 16.04.05 UTC+3",
        "2025/10/03 22:04:05 JST",
        "2025. 10. 3. 오후 10:04:05 KST",
        "2025年10月3日 晚上9:04:05 GMT+8",
        "3 ต.ค. 2568 20:04:05 GMT+07:00",
        "20:04:05 GMT+7, 3 thg 10, 2025",
        "3 באוק׳ 2025, 16:04:05 IDT",
        "٠٣\u200f/١٠\u200f/٢٠٢٥، ٤:٠٤:٠٥ م GMT+3",
    ],
)
def test_a_pages_times_in_any_language(stamp):
    assert StampReader().read(clock_in(stamp)) == datetime(2025, 10, 3, 13, 4, 5, tzinfo=UTC).timestamp()


def test_a_time_or_a_link_that_is_only_quoted(bring, vault):
    prompt = "Why?\nOct 3, 2020, 1:04:05 PM UTC\nhttps://gemini.google.com/app/other"
    bring(page([turn(prompt, "<p>Unclosed <div><b>tags", 0, "x"), *LOG]))
    assert transcripts(vault) == {**CHATS, "x": [prompt, "Unclosed\n\n**tags**"]}


def test_a_reply_that_cannot_be_converted_keeps_its_words(bring, vault):
    bring([turn("Deep", "<div>" * 3000 + "down", 9, "x"), turn("How do PDFs begin?", "%PDF-1.4 &amp; so on", 0, "x")])
    assert transcripts(vault)["x"][1::2] == ["%PDF-1.4 & so on", "down"]


def test_chats_that_do_not_fit_together_wait_for_another_reading(bring, vault, monkeypatch):
    monkeypatch.setattr(log, "_MOST_HELD", 1)
    bring([turn(f"Say {at}", [], at, f"c{at % 3}") for at in reversed(range(9))])
    assert transcripts(vault) == {f"c{chat}": [f"Say {at}" for at in range(chat, 9, 3)] for chat in range(3)}


def test_cancelling_keeps_whole_chats(assistant, bring, vault, tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "_BATCH_MESSAGES", 1)
    work = Work()
    assistant.subscribe(lambda event: work.cancel())
    assert assistant.transfer.import_from(saved(tmp_path, LOG), work=work).cancelled
    assert transcripts(vault) == {"b2": CHATS["b2"]}
    assert (bring(LOG).imported, transcripts(vault)) == (1, CHATS)


@pytest.mark.parametrize("written", [as_bytes, page])
@pytest.mark.parametrize("link", [["x"], []])
def test_a_cut_log_keeps_whole_turns_and_the_whole_log_completes_them(written, link, bring, vault):
    whole = written([turn("Second", "<p>Two</p>", 60, *link), turn("First", "<p>One</p>", 0, *link)])
    (warning,) = bring(whole[: whole.index(b"One")], "MyActivity").warnings
    assert "MyActivity is incomplete" in warning and "Downloading the export again" in warning
    assert list(transcripts(vault).values()) == [["Second", "Two"]]
    assert (bring(whole).updated, bring(whole).already_here) == (1, 1)
    assert list(transcripts(vault).values()) == [["First", "One", "Second", "Two"]]
    assert [(chat.title, chat.started) for chat in vault.chats.listed()] == [("First", T0)]


def test_a_damaged_record_costs_only_itself(bring, vault):
    report = bring(as_bytes(LOG).replace(b'"Gave feedback: good"', b"oops"))
    assert (transcripts(vault), report.unreadable) == (CHATS, 1) and "Skipped 1 turn" in report.warnings[0]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (
            zipped({"Takeout/Gemini/gemini_gems_data.html": b"<div></div>"}),
            "no Gemini activity.*select only My Activity",
        ),
        (SEARCHES, "no Gemini activity"),
        (page(SEARCHES), "no Gemini activity"),
        ([record("Used Gemini Apps", 0)], "holds no prompts"),
        (page(LOG, lambda time: "3 Mehr 1404, 1:04:05 GMT+3:30"), "date could not be read.*as JSON"),
    ],
    ids=["gems", "searches", "page of searches", "no prompts", "calendar"],
)
def test_a_takeout_with_no_chats_says_what_to_get(content, says, bring, assistant):
    with pytest.raises(InglenookError, match=says):
        bring(content)
    assert assistant.transfer.history() == []
