import random

import pytest

from inglenook.memory.reading.rewording import unattributed
from inglenook.memory.reading.rewording.lines import as_fact, as_line, as_said


@pytest.mark.parametrize(
    ("fact", "line"),
    [
        ("The user lives in York.", "You live in York"),
        ("The user's sister is a judge.", "Your sister is a judge"),
        ("The user doesn't drive but cycles.", "You don't drive but cycle"),
        ("The user was born in Hull and grew up in Goole.", "You were born in Hull and grew up in Goole"),
        ("The user and their wife sail.", "You and your wife sail"),
        ("The user and Kenji are friends.", "You and Kenji are friends"),
        ("The user sneezes when they dust.", "You sneeze when you dust"),
        ("The user makes their own yoghurt.", "You make your own yoghurt"),
        ("The user has two cats and feeds them twice a day.", "You have two cats and feed them twice a day"),
        ("The user has a dog that barks and eats shoes.", "You have a dog that barks and eats shoes"),
        ("The user likes films and plays.", "You like films and plays"),
        ("The user's parents sold their house.", "Your parents sold their house"),
        ("The user's partner Sam loves their job.", "Your partner Sam loves their job"),
        ("The user has a son. The user's son is six.", "You have a son. Your son is six."),
        ("The user loves “You Only Live Twice”.", "You love “You Only Live Twice”"),
        ("The user moved to the U.S.", "You moved to the U.S."),
        ("Bins go out on Tuesday.", "Bins go out on Tuesday"),
        ("Der Nutzer sagt: „Ich lebe mit meiner Frau“.", "“Ich lebe mit meiner Frau”"),
        ("L'utilisateur dit : « Je n'aime pas le café ».", "“Je n'aime pas le café”"),
        ("El usuario dice: «Vivo con mi madre».", "“Vivo con mi madre”"),
        ("Said to the user: “Du wohnst mit deiner Frau in Köln”.", "Du wohnst mit deiner Frau in Köln"),
        ("東京に住んでいる。", "東京に住んでいる。"),
    ],
)
def test_a_fact_and_its_line_lead_to_each_other(fact, line):
    assert as_line(fact) == line
    assert as_fact(line) == fact


@pytest.mark.parametrize(
    ("fact", "line"),
    [
        ("Lives in York", "You live in York"),
        ("Is vegetarian.", "You are vegetarian"),
        ("Usually cycles to work", "You usually cycle to work"),
        ("Has a dog. Likes tea.", "You have a dog. You like tea."),
        ("User’s daughter is called Wren", "Your daughter is called Wren"),
        ("User lives in York with her husband.", "You live in York with your husband"),
        ("User has a sister and looks after her cat.", "You have a sister and look after her cat"),
        ("I live with my cat", "You live with your cat"),
        ("The user's stepson lives with them.", "Your stepson lives with you"),
        ("The user's kids live with them.", "Your kids live with you"),
        ("The user's boss is their uncle.", "Your boss is your uncle"),
        ("The user loves cats because they purr.", "You love cats because they purr"),
        ("The user has a tenant and hopes she stays.", "You have a tenant and hope she stays"),
        ("The user has a beagle that they walk daily.", "You have a beagle that you walk daily"),
        ("The user wants you to be brief.", "You want the assistant to be brief"),
        ("The user designs the user interface.", "You design the user interface"),
        ("The user uses they/them pronouns.", "You use they/them pronouns"),
        ("Plans for the summer are vague.", "Plans for the summer are vague"),
        ("James is\n a cousin", "James is a cousin"),
        ("Der Nutzer wohnt in Köln.", "Der Nutzer wohnt in Köln"),
        ("I miei gatti dormono", "I miei gatti dormono"),
        ("iPhone 12, 64 GB", "iPhone 12, 64 GB"),
        ("?", "?"),
    ],
)
def test_other_shapes_read_well(fact, line):
    assert as_line(fact) == line


@pytest.mark.parametrize(
    ("typed", "fact"),
    [
        ("i live in Leeds", "The user lives in Leeds."),
        ("I'm allergic to walnuts!", "The user is allergic to walnuts."),
        ("my cat is called Moss", "The user's cat is called Moss."),
        ("you’re a nurse and work nights", "The user is a nurse and works nights."),
        ("Your mum lives with you", "The user's mum lives with the user."),
        ("Your sister thinks you are mad", "The user's sister thinks the user is mad."),
        ("You live in York with my wife", "The user lives in York with the user's wife."),
        ("I want you to be brief", "The user wants the assistant to be brief."),
        ("You should call me Sam", "The user says: “You should call me Sam”."),
        ("Is allergic to walnuts", "The user is allergic to walnuts."),
        ("The user keeps bees", "The user keeps bees."),
        ("Keep answers short", "Keep answers short."),
        ("ich wohne in Köln", "Der Nutzer sagt: „Ich wohne in Köln“."),
        ("We wonen in Utrecht", "The user says: “We wonen in Utrecht”."),
        ("Mam psa i kota", "The user says: “Mam psa i kota”."),
        (" \n", ""),
        ("“ ”", ""),
    ],
)
def test_a_typed_line_is_saved_as_about_the_user(typed, fact):
    assert as_fact(typed) == fact


def test_the_frame_of_an_address_is_no_part_of_what_it_says():
    assert unattributed(as_fact("Du wohnst mit deiner Frau in Köln")) == "Du wohnst mit deiner Frau in Köln"


def test_no_jumble_of_words_loses_a_name_or_a_number():
    words = "The the user user's You you your you're I my me they them their she her is has likes and , . “ ” ich du"
    chance = random.Random(7)
    for _ in range(1000):
        parts = [*chance.choices(words.split(), k=chance.randint(0, 9)), "Zoë", "85,000"]
        chance.shuffle(parts)
        for changed in (as_line(text := " ".join(parts)), as_fact(text)):
            assert "Zoë" in changed and "85,000" in changed, text


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("The user is vegan and is training for a race.", "I am vegan and am training for a race."),
        ("The user's kids live with them.", "My kids live with me."),
        ("The user was born in Hull.", "I was born in Hull."),
        ("The user watches Are You Being Served.", "I watch Are You Being Served."),
        ("The user wants the assistant to be brief.", "I want you to be brief."),
        ("Lives in York", "I live in York."),
        ("Der Nutzer sagt: „Ich wohne in Kiel“.", "Ich wohne in Kiel."),
    ],
)
def test_a_fact_as_the_user_would_say_it(fact, said):
    assert as_said(fact) == said
