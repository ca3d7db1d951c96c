"""What is shown of a conversation, and what is kept beside it."""

import json

import pytest

from inglenook.assistant import Instructions
from inglenook.paths import resource
from inglenook.transfer.formats.chatgpt.markers import without_markers
from inglenook.transfer.json_values import as_time
from tests.transfer.exports import T0, chat_named, conversation, message, remembering, transcripts, zipped


def span(*fields, closed=True):
    return "\ue200" + "\ue202".join(fields) + "\ue201" * closed


def add_node(chat, key, parent, made):
    chat["mapping"][key] = {"id": key, "parent": parent, "message": made}
    return chat


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (f"Open daily  {span('cite', 'turn0', 'turn1')}.", "Open daily."),
        ("See " + span("entity", '["city", "Ghent", "x"]') + " first", "See Ghent first"),
        (f"See {span('entity', '[broken')}!", "See!"),
        (
            f"{span('url', 'Map', 'https://example.org')} {span('url', 'Near', 'turn0')}",
            "[Map](https://example.org) Near",
        ),
        (f"Half {span('cite', 'turn', closed=False)} and more", "Half"),
        ("Ten 【4:0†notes】 and 【重要】", "Ten and 【重要】"),
        ("\ue203Kept\ue204\ue206", "Kept"),
        (':::writing{id="1"}\nDear all\n:::\nDone\n:::', "Dear all\nDone\n:::"),
    ],
)
def test_markers(written, shown):
    assert without_markers(written) == shown


def test_times():
    assert {as_time(each) for each in (T0, T0 * 1000, str(T0), "2023-11-14T22:13:20Z", "2023-11-14 22:13:20")} == {T0}
    assert {as_time(each) for each in (None, True, -1, 10**400, float("nan"), "soon", [])} == {None}


def test_only_visible_messages_are_kept_and_hidden_ones_are_spliced_out(bring, vault):
    spoken = [{"content_type": "audio_transcription", "text": "Said"}, "", "typed\0 \ud83d【1†x】"]
    bring(
        [
            conversation(
                "a",
                message("system", "Rules"),
                message("user", {"content_type": "multimodal_text", "parts": spoken}),
                message("assistant", {"content_type": "thoughts", "thoughts": []}),
                message("assistant", "search()", recipient="web"),
                message("tool", "Results"),
                message("assistant", "Thinking", channel="commentary"),
                message("user", "Unseen", metadata={"is_visually_hidden_from_conversation": True}),
                message("assistant", " "),
                message("assistant", "Answer", metadata={"model_slug": "gpt-4o"}),
                title=None,
            )
        ]
    )
    chat = chat_named(vault, "a")
    asked, answered = vault.messages.in_chat(chat.id)
    assert (asked.text, answered.text) == ("Said\n\ntyped \ufffd【1†x】", "Answer")
    assert (answered.parent_id, answered.model, chat.tip_id) == (asked.id, "gpt-4o", answered.id)
    assert chat.titled_by == "opening" and chat.title.startswith("Said")


def test_every_branch_is_kept_with_its_ratings_and_flags(bring, vault):
    chat = conversation("a", "Ask", "First", is_archived=True, is_do_not_remember=True, create_time=T0 + 500)
    add_node(chat, "again", "n0", message("assistant", "Second", T0 + 9))
    chat["mapping"] = dict(reversed(chat["mapping"].items()))
    rated = {"conversation_id": "a", "message_id": "again", "rating": "thumbsDown", "content": '{"tags": ["wrong"]}'}
    bring(zipped({"conversations.json": [chat], "message_feedback.json": [rated]}))
    stored = chat_named(vault, "a")
    assert [
        (each.text, each.on_branch, each.rating, each.rating_note) for each in vault.messages.in_chat(stored.id)
    ] == [
        ("Ask", True, 0, ""),
        ("First", True, 0, ""),
        ("Second", False, -1, "wrong"),
    ]
    assert (stored.archived, stored.do_not_remember, stored.started) == (True, True, T0 + 1)


def test_broken_trees(bring, vault):
    lost = add_node(
        conversation("lost", "Ask", "Old", current_node="gone"), "z", "n0", message("assistant", "New", T0 + 9)
    )
    loop = conversation("loop", "Round", "Again")
    loop["mapping"]["n0"]["parent"] = "n1"
    odd = add_node(conversation("odd", "Ask", "Fine"), "junk", ["n0"], {"author": 3, "content": [], "metadata": ""})
    bring([lost, loop, odd, conversation("deep", *["Step"] * 3000)])
    assert transcripts(vault) == {
        "lost": ["Ask", "New"],
        "loop": ["Round", "Again"],
        "odd": ["Ask", "Fine"],
        "deep": ["Step"] * 3000,
    }


def test_canvas_documents_are_kept(bring, vault):
    canvas = {"content_type": "code", "text": json.dumps({"name": "Rota", "content": "Monday: bins"})}
    bring([conversation("a", "Write it", message("assistant", canvas, recipient="canmore.create_textdoc"))])
    (document,) = vault.attachments.in_chat(chat_named(vault, "a").id)
    assert (document.kind, document.name) == ("canvas", "Rota")
    assert vault.attachments.pages(document.id) == [(None, "Monday: bins")]


def test_memories_in_a_chat_are_proposed_once_with_their_source(bring, vault):
    snapshot = {"content_type": "model_editable_context", "model_set_context": "1. [2024-01-02]. Rows.\nAt dawn.\n\n"}
    context = {
        "content_type": "user_editable_context",
        "user_profile": "Told:\n```A welder```",
        "user_instructions": "",
    }
    chats = [
        remembering("a", "Keeps bees.", "FORGET the old van"),
        remembering("b", "Keeps bees."),
        remembering("private", "Owes money.", is_do_not_remember=True),
        conversation("c", message("user", context), message("assistant", snapshot), message("user", "Hello")),
    ]
    summaries = [json.dumps({"memory": "Likes fog.", "reason": "x"})]
    report = bring(zipped({"conversations.json": chats, "conversation_summaries.json": summaries}))
    facts = {fact.text: fact for fact in vault.facts.listed("proposed")}
    assert sorted(text.lower().strip(".") for text in facts) == ["keeps bees", "likes fog", "rows.\nat dawn"]
    bees = next(fact for text, fact in facts.items() if "bees" in text)
    assert [vault.messages.get(each.message_id).text for each in vault.facts.sources(bees.id)] == [
        "Keep this in mind."
    ] * 2
    assert (report.forget_requests, report.instructions) == (["FORGET the old van"], Instructions("A welder", ""))
    assert vault.settings.get().about_user == ""


def test_texts_that_differ_only_in_signs_are_each_offered_and_only_once(bring, vault):
    export = [remembering("a", "Owes $50.", "Owes €50.", "Owes $50.")]
    assert (bring(export).proposed, bring(export).proposed) == (2, 0)
    assert [fact.text for fact in vault.facts.listed()] == ["Owes $50.", "Owes €50."]


def test_a_lone_summary_gives_its_memory_and_not_its_other_fields(bring, vault):
    summary = {"memory": "Likes fog.", "reason": "Said so", "confidence": "high"}
    bring(zipped({"conversations.json": [conversation("a", "Hi")], "conversation_summaries.json": summary}))
    assert [fact.text for fact in vault.facts.listed()] == ["Likes fog."]


def test_instructions_in_metadata_come_before_those_in_a_later_message(bring):
    stated = message("system", "", metadata={"user_context_message_data": {"about_model_message": "Be blunt."}})
    displayed = message("user", {"content_type": "user_editable_context", "user_instructions": "Note: be blunt."})
    assert bring([conversation("a", stated, displayed, "Hello")]).instructions == Instructions("", "Be blunt.")


def test_a_chat_with_only_an_update_time_has_no_start(bring, vault):
    bring([conversation("a", message("user", "Hello"), create_time=None)])
    chat = chat_named(vault, "a")
    assert (chat.started, chat.updated, vault.messages.get(chat.tip_id).created) == (0, T0 + 1, T0 + 1)


def test_the_sample_imports_cleanly(assistant):
    report = assistant.transfer.import_from(resource("sample", "conversations.json"))
    assert (report.imported, report.proposed, report.skipped, report.warnings) == (3, 1, 0, [])
