import pytest

from inglenook.engine.interface import EngineError
from inglenook.memory.facts.saving import approve
from inglenook.memory.learning import digest_is_current
from inglenook.memory.prompt.layers.summaries import recent_summaries, summary_line
from inglenook.memory.reading.reader import Outline, Unreadable
from tests.support import add_chat, note

OIL = "Which oil suits a wooden worktop near the sink?"
OUTLINE = Outline("Oiling a worktop", "Asked which oil suits a wooden worktop", ("Worktops", "worktops", "oil", "wood"))


def test_the_reader_digests_a_chat_and_again_after_a_forgetting(vault, reader, learn):
    reader.outlines[OIL] = OUTLINE
    message, _ = add_chat(vault, OIL, "Try tung oil.")
    learn()
    assert vault.digests.find(message.chat_id).summary == "Asked which oil suits a wooden worktop."
    assert vault.chats.get(message.chat_id).title == "Oiling a worktop"
    assert {trait.value for trait in vault.digests.traits(message.chat_id)} == {"worktops", "oil"}
    assert digest_is_current(vault, message.chat_id)
    assert "tung" not in reader.everything_seen()
    vault.digests.delete(message.chat_id)
    vault.chats.update(message.chat_id, title="Mine", titled_by="user")
    learn()
    assert vault.digests.find(message.chat_id).written_by == "model"
    assert vault.chats.get(message.chat_id).title == "Mine"


@pytest.mark.parametrize(("imported", "shown"), [("New chat", "Oiling a worktop"), ("Tung oil", "Tung oil")])
def test_an_imported_chat_keeps_its_title_unless_it_never_got_one(vault, reader, learn, imported, shown):
    reader.outlines[OIL] = OUTLINE
    [message] = add_chat(vault, OIL)
    vault.chats.update(message.chat_id, title=imported, titled_by="import")
    learn()
    assert vault.chats.get(message.chat_id).title == shown


def test_an_untitled_import_that_the_reader_cannot_name_shows_its_opening_words(vault, learn):
    [message] = add_chat(vault, "Hola, buenas tardes")
    vault.chats.update(message.chat_id, title="New chat", titled_by="import")
    learn()
    assert vault.chats.get(message.chat_id).title == "Hola, buenas tardes"


@pytest.mark.parametrize(
    "outline",
    [
        Outline(),
        Unreadable("No answer."),
        EngineError("It crashed."),
        Outline("Worktops in Oslo", "Asked which oil suits a wooden worktop in Oslo"),
        Outline("Oiling 3 worktops", "Asked about 3 worktops"),
        Outline("Oil and asthma", "Has asthma", ("asthma",)),
        Outline("oil " * 30, "oil " * 100),
    ],
    ids=range(7),
)
def test_a_malformed_or_invented_digest_gives_way_to_the_users_words(vault, reader, learn, outline):
    reader.outlines[OIL] = outline
    [message] = add_chat(vault, OIL, title="Which oil")
    learn()
    digest = vault.digests.find(message.chat_id)
    assert (digest.written_by, digest.title, digest.summary) == ("opening", "", OIL)
    assert (vault.chats.get(message.chat_id).title, vault.digests.traits(message.chat_id)) == ("Which oil", [])


@pytest.mark.parametrize(
    ("title", "summary"),
    [("Oiling a worktop", "Talked about oiling a worktop."), ("Danish oil", "Talked about Danish oil.")],
)
def test_the_title_stands_in_for_a_summary_that_strays(vault, reader, learn, title, summary):
    said = "Is Danish oil good for a worktop?"
    reader.outlines[said] = Outline(title, "Asked about 3 worktops")
    [message] = add_chat(vault, said)
    learn()
    assert vault.digests.find(message.chat_id).summary == summary


def test_later_messages_are_told_as_far_as_they_are_the_users_and_fit(vault, reader, learn):
    later = ("Asked about Oslo", "Asked how " + "very " * 40 + "long", "Asked how long it dries")
    reader.outlines[OIL] = Outline("Oil", "Asked which oil suits a worktop", later=later)
    message, *_ = add_chat(vault, OIL, "Tung oil.", "How long does it dry?")
    learn()
    assert vault.digests.find(message.chat_id).summary == "Asked which oil suits a worktop. Asked how long it dries."


def test_the_request_after_a_pasted_text_is_seen_but_no_secret_there(vault, reader, learn):
    add_chat(vault, "The hall roof leaks. " * 200 + "Shorten this, and my PIN is 4821")
    learn()
    [shown] = reader.calls("outline")
    assert shown.startswith("The hall roof") and shown.endswith("Shorten this, and my PIN is [hidden]")


@pytest.mark.parametrize("matter", ["I have asthma.", "I have POTS."], ids=["listed word", "the reader's label"])
def test_a_digest_holds_no_secret_and_no_unapproved_matter(vault, reader, learn, matter):
    said = f"{matter} My PIN is 4821. Is Postgres good?"
    reader.learns(said, note(matter.replace("I have", "The user has"), quote=matter, sensitive=True))
    [message] = add_chat(vault, said)
    learn()
    assert reader.calls("outline") == ["My PIN is [hidden]. Is Postgres good?"]
    assert vault.digests.find(message.chat_id).summary == "My PIN is [hidden]. Is Postgres good?"
    approve(vault, vault.facts.listed("proposed")[0].id)
    learn()
    assert vault.digests.find(message.chat_id).summary.startswith(matter)


def test_a_huge_chat_costs_the_reader_little_and_its_end_is_seen(vault, reader, learn):
    turns = [f"Part {i}. " + "The log goes on and on. " * 200 for i in range(21)]
    add_chat(vault, *turns)
    learn()
    [shown] = [" ".join(call[1:]) for call in reader.asked if call[0] == "outline"]
    assert len(shown) < 1200
    assert "Part 0." in shown and "Part 20." in shown


def test_the_cap_prunes_only_digests_that_could_be_made_again(vault, learn):
    chats = [add_chat(vault, f"Question {i}", when=1000 + i)[0].chat_id for i in range(20)]
    vault.digests.save(chats[0], "", "My own words", "user", [])
    learn()
    vault.digests.update(chats[1], pinned=True)
    vault.chats.update(chats[2], transcript_gone=True)
    vault.settings.update(digest_cap=15)
    assert learn() == []
    assert [digest.chat_id for digest in vault.digests.listed()] == chats[:3] + chats[5:]
    assert vault.digests.find(chats[0]).summary == "My own words"
    vault.settings.update(history="memories_only")
    assert {step.chat_id for step in learn()} == set(chats[3:5])


def test_a_digest_is_written_again_without_a_branch_that_was_left(vault, learn):
    first, reply, _ = add_chat(vault, "Hello", "Hi", "Plan a shed")
    learn()
    vault.messages.set_tip(first.chat_id, reply.id)
    learn()
    assert vault.digests.find(first.chat_id).summary == "Hello"


def test_a_title_that_stands_in_for_the_summary_is_in_the_prompt_once(vault, reader, learn):
    reader.outlines[OIL] = Outline("Worktop oil")
    add_chat(vault, OIL)
    learn()
    [summary] = recent_summaries(vault)
    assert summary_line(summary, summary.when).endswith(": Talked about worktop oil.")
