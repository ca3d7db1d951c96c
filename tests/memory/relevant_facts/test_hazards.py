import pytest

from inglenook.memory.relevant_facts.hazards import touches


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("The user is allergic to shellfish.", "garlic prawns for two"),
        ("The user is allergic to prawns.", "Is crab in season?"),
        ("The user has a severe peanut allergy.", "Try chicken SATAY."),
        ("The user is allergic to kiwis and papaya.", "a papaya salad"),
        ("The user has a rhubarb allergy.", "Rhubarb crumble"),
        ("The user takes warfarin.", "Is St John’s wort any good?"),
        ("The user has asthma.", "Does cold air make asthma worse?"),
        ("Der Nutzer hat eine Erdnussallergie.", "Sind Erdnüsse gesund?"),
    ],
)
def test_a_text_touches_the_thing_itself_and_what_holds_it(fact, text):
    assert touches(fact, text)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("The user has a severe peanut allergy.", "a severe storm, and a minute of nutmeg"),
        ("The user is allergic to shellfish.", "Write a shell script about a fish."),
        ("The user is allergic to penicillin and carries a card.", "a birthday card"),
        ("The user takes warfarin every morning.", "Good morning, what does it take?"),
    ],
)
def test_other_words_of_the_fact_touch_nothing(fact, text):
    assert not touches(fact, text)
