import pytest

from inglenook.memory.reading.rewording import second_person, third_person
from inglenook.memory.text.language_detection import language_of


@pytest.mark.parametrize(
    ("said", "fact", "told"),
    [
        ("my canoe is called Tansy", "The user's canoe is called Tansy.", "Your canoe is called Tansy."),
        ("i only ever bake on Sundays", "The user only ever bakes on Sundays.", "You only ever bake on Sundays."),
        ("im a nurse and work nights", "The user is a nurse and works nights.", "You are a nurse and work nights."),
        ("I don’t eat pork or drink", "The user does not eat pork or drink.", "You do not eat pork or drink."),
        ("I like to swim and run", "The user likes to swim and run.", "You like to swim and run."),
        ("I've got two kids!", "The user has two kids.", "You have two kids."),
        ("we're both vegan", "The user is vegan.", "You are vegan."),
        ("My wife and I sail", "The user and their wife sail.", "You and your wife sail."),
        ("I sneeze when I dust", "The user sneezes when they dust.", "You sneeze when you dust."),
        ("I study World War I", "The user studies World War I.", "You study World War I."),
        ("live in Oslo with my cat", "The user lives in Oslo with their cat.", "You live in Oslo with your cat."),
        ('my motto is "I can"', 'The user\'s motto is "I can".', 'Your motto is "I can".'),
        ("bins go out on Tuesday", "Bins go out on Tuesday.", "Bins go out on Tuesday."),
    ],
)
def test_english(said, fact, told):
    assert third_person(said) == fact
    assert second_person(fact) == told


@pytest.mark.parametrize(
    ("said", "language", "fact"),
    [
        ("der Müll kommt am Dienstag", "de", "Der Müll kommt am Dienstag."),
        ("ich lebe mit meiner Frau", "de", "Der Nutzer sagt: „Ich lebe mit meiner Frau“."),
        ("je n'aime pas le café", "fr", "L'utilisateur dit : « Je n'aime pas le café »."),
        ("no me gusta el café", "es", "El usuario dice: «No me gusta el café»."),
        ("vivo con mi madre", "es", "El usuario dice: «Vivo con mi madre»."),
    ],
)
def test_other_languages_are_kept(said, language, fact):
    assert (language_of(said), third_person(said), second_person(fact)) == (language, fact, fact)
