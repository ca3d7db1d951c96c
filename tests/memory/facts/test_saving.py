import pytest

from inglenook.memory.facts.comparison import Comparer, Comparison
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.facts.saving import approve, as_written, save, would_replace
from inglenook.memory.reading.reader import POSSIBLE, SURE, Relation
from inglenook.vault.records import FactSource, NewFact
from inglenook.work import Work
from tests.support import UNLIKELY, UNSURE, add_chat

YORK, LEEDS = "The user lives in York.", "The user lives in Leeds."


@pytest.fixture
def tell(vault, reader):
    def tell(text, origin="learned", source=None, as_of=2000, **details):
        new = as_written(NewFact(text, origin, as_of=as_of, **details))
        comparer = Comparer(reader, NearestFacts(lambda: None), vault.facts.listed("active", "proposed"), Work())
        return save(vault, new, source, comparer.statement(new, as_of))

    return tell


def test_a_sure_change_supersedes_even_a_fact_added_by_hand(vault, reader, tell, facts):
    reader.learns(LEEDS, ends=YORK, chance=SURE)
    before = tell(YORK, "hand", as_of=1000, pinned=True).fact
    saved = tell(LEEDS)
    assert (saved.outcome, saved.replaced, saved.fact.pinned, saved.doubted) == ("replaced", (before,), True, ())
    assert facts() == [LEEDS]
    assert [fact.text for fact in vault.facts.history(saved.fact.id)] == [YORK]


@pytest.mark.parametrize(("chance", "asked"), [(UNSURE, True), (POSSIBLE, True), (UNLIKELY, False)])
def test_short_of_sure_both_facts_stay(vault, reader, tell, facts, chance, asked):
    reader.learns(LEEDS, ends=YORK, chance=chance)
    old, saved = tell(YORK, as_of=1000).fact, tell(LEEDS)
    assert (saved.outcome, facts()) == ("added", [YORK, LEEDS])
    assert list(saved.doubted) == [doubt.fact.id for doubt in vault.doubts.listed()] == [old.id] * asked


def test_the_reader_is_asked_about_few_facts_of_many_and_the_likely_one_is_among_them(reader, tell, facts):
    reader.learns(LEEDS, ends=YORK)
    for at, text in enumerate([YORK, *(f"The user owns stamp {number}." for number in range(12))]):
        tell(text, as_of=1000 + at)
    reader.asked.clear()
    tell(LEEDS)
    assert facts("superseded") == [YORK]
    assert len(reader.asked) < 8


@pytest.mark.parametrize("again", ["the user lives in Zürich", "The user moved to Zürich."])
def test_a_repeat_adds_weight_once_and_a_source(vault, reader, tell, again):
    first = tell("The user lives in Zürich.", "hand", as_of=1000).fact
    reader.relations["The user moved to Zürich.", first.text] = Relation(repeats=SURE)
    [message] = add_chat(vault, "Zürich")
    for _ in range(2):
        saved = tell(again, source=FactSource(message.chat_id, message.id, "Zürich"))
        assert (saved.outcome, saved.fact.id, saved.fact.weight, saved.fact.as_of) == ("repeated", first.id, 2, 2000)
    assert len(vault.facts.sources(first.id)) == 2


def test_a_new_name_is_news_even_if_the_reader_calls_it_a_repeat(reader, tell):
    reader.relations["The user has a dog called Rex.", "The user has a dog called Bess."] = Relation(repeats=1)
    tell("The user has a dog called Bess.", as_of=1000)
    assert tell("The user has a dog called Rex.").outcome == "added"


def test_an_older_statement_becomes_history(reader, tell, facts):
    reader.relations[YORK, LEEDS] = reader.relations[LEEDS, YORK] = Relation(ends=1)
    newer = tell(LEEDS).fact
    saved = tell(YORK, as_of=1000, status="proposed")
    assert (saved.outcome, saved.fact.superseded_by, facts()) == ("outdated", newer.id, [LEEDS])


def test_a_proposal_replaces_an_active_fact_only_when_approved(vault, reader, tell, facts):
    vault.settings.update(approve_every_fact=True)
    reader.learns(LEEDS, ends=YORK)
    old, proposal = tell(YORK, "hand", as_of=1000).fact, tell(LEEDS).fact
    assert (proposal.status, facts(), would_replace(vault, proposal)) == ("proposed", [YORK], [old])
    assert approve(vault, proposal.id).replaced == (old,)
    assert facts() == [LEEDS]


def test_approval_spares_a_fact_that_was_said_again_since(vault, reader, tell, facts):
    reader.learns(LEEDS, ends=YORK)
    tell(YORK, as_of=1000)
    proposal = tell(LEEDS, status="proposed").fact
    tell(YORK, as_of=3000)
    assert (approve(vault, proposal.id).replaced, facts()) == ((), [YORK, LEEDS])


def test_a_sensitive_fact_waits_until_the_user_asks(tell):
    assert tell("The user has asthma.").fact.status == "proposed"
    assert tell("The user has asthma.").fact.status == "proposed"
    fact = tell("The user has asthma.", "asked").fact
    assert (fact.status, fact.sensitive, fact.weight) == ("active", True, 3)


def test_a_suggestion_that_is_later_said_surely_is_saved(tell):
    suggested = tell(YORK, status="proposed").fact
    saved = tell(YORK).fact
    assert (saved.id, saved.status) == (suggested.id, "active")


def test_nothing_is_guessed_without_a_comparison(vault, facts):
    added = ["The user has a dog.", "The user has a dog called Bess.", "The user has no dog."]
    for text in [*added, "the user has a DOG"]:
        save(vault, NewFact(text, "hand"))
    assert facts() == added


def test_facts_that_went_while_the_reader_was_at_work_are_passed_over(vault, facts):
    saved = save(vault, NewFact(LEEDS, "learned"), None, Comparison(97, {98: 1, 99: UNSURE}, [96]))
    assert (saved.outcome, saved.doubted, facts()) == ("added", (), [LEEDS])
