import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.memory.guards.grounding import grounded

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.mark.parametrize(
    ("written", "source"),
    [
        ("The user lives in York.", "just moved to york"),
        ("The user has 2 kids.", "two kids"),
        ("The user has two kids.", "2 kids"),
        ("The user has taught for 30 years.", "thirty years of teaching"),
        ("The user is forty-two.", "im forty two"),
        ("The user earns 32000.", "on 32,000 a year"),
        ("The user has one dog.", "got a dog"),
        ("The user swims on Mondays.", "i swim every monday"),
        ("The user started in January.", "started in jan"),
        ("The user rows on Wednesdays and Thursdays.", "i row weds n thurs"),
        ("The user keeps bees.", "got a hive"),
    ],
)
def test_what_is_in_the_source_passes(written, source):
    assert grounded(written, source) == written


@pytest.mark.parametrize(
    ("written", "source"),
    [
        ("The user lives in Leeds.", "just moved to york"),
        ("The user has 3 kids.", "two kids"),
        ("The user has three kids.", "2 kids"),
        ("The user has taught for twenty years.", "thirty years of teaching"),
        ("The user's son is sixteen.", "my lad is 15"),
        ("The user is 34.", "flat 345"),
        ("The user runs 2.5 miles.", "2 or 5 miles"),
        ("The user started in June.", "started in jan"),
        ("The user knows Janet.", "started in jan"),
        ("The user has a BMW.", ""),
    ],
)
def test_an_invented_name_or_number_fails(written, source):
    assert grounded(written, source) is None


@pytest.mark.parametrize(
    ("written", "source"),
    [("The user lives in York.", "i work nights"), ("The user lives in Leeds.", "my dog needs me")],
)
def test_an_invented_name_is_not_mended_into_an_ordinary_word(written, source):
    assert grounded(written, source) is None


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Siobhán"])
def test_a_name_is_spelt_as_the_user_spelt_it(name):
    plain = {"Zoë": "Zoe", "Łukasz": "Lukasz", "Siobhán": "Siobhan"}[name]
    assert grounded(f"The user knows {plain}.", f"I know {name}") == f"The user knows {name}."


def test_across_languages_digits_are_checked_and_numbers_in_words_are_not():
    assert grounded("The user has two kids.", "zwei Kinder", same_language=False)
    assert grounded("The user is 41.", "Ich bin 14", same_language=False) is None


@quick
@given(st.text(max_size=40))
def test_any_text_is_grounded_in_itself(text):
    assert grounded(text, text) is not None


@quick
@given(st.integers(0, 9999), st.lists(st.integers(0, 9999), max_size=4))
def test_a_number_passes_exactly_when_the_source_has_it(number, others):
    for source in (others, [*others, number]):
        assert bool(grounded(f"The user has {number}.", " and ".join(map(str, source)))) == (number in source)
