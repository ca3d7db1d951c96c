import pytest

from inglenook.engine.interface import EngineError, Generation, Priority
from inglenook.errors import Cancelled
from inglenook.memory.reading.reader import ForeignLanguage, Outline, Reading, Said, Unreadable
from inglenook.memory.reading.translating import TranslatingReader
from inglenook.work import Work
from tests.support import ScriptedEngine, prompt_text

BEES = "The user keeps bees."


def translating(reader, engine):
    return TranslatingReader(reader, lambda: engine, "chat model")


def read(reader, engine, message, before=""):
    reader.notes[message] = ForeignLanguage()
    return translating(reader, engine).read(Said(message, before), Work())


def test_what_the_reader_can_read_needs_no_chat_model(reader):
    wrapped = TranslatingReader(reader, lambda: pytest.fail("The chat model was loaded."), "")
    reading = wrapped.read(Said(reader.learns("I keep bees", BEES)), Work())
    assert ([note.text for note in reading.notes], reading.translated) == ([BEES], False)
    assert wrapped.outline(["I keep bees"], Work()) == Outline()


def test_another_chat_model_makes_it_another_reader(reader):
    assert TranslatingReader(reader, None, "one").name != TranslatingReader(reader, None, "other").name


def test_a_translated_note_is_marked_and_quotes_the_users_own_words(reader):
    engine = ScriptedEngine(f'"{reader.learns("I keep bees", BEES)}"')
    reading = read(reader, engine, "Tengo abejas")
    assert ([(note.text, note.quote) for note in reading.notes], reading.translated) == ([(BEES, "Tengo abejas")], True)
    assert [request.priority for request in engine.requests] == [Priority.BACKGROUND]


def test_a_short_answer_is_translated_with_its_question(reader):
    read(reader, engine := ScriptedEngine("Any kids?", "Yes, two"), "Sí, dos", "Hola. ¿Tienes hijos?")
    assert reader.asked[-1] == ("read", "Yes, two", "Any kids?")
    assert "Hola" not in engine.requests[0].turns[-1].text


@pytest.mark.parametrize(("year", "kept"), [(1984, 1), (1948, 0)])
def test_a_number_that_the_translation_changed_is_dropped(reader, year, kept):
    engine = ScriptedEngine(reader.learns(f"Born in {year}", f"The user was born in {year}."))
    assert len(read(reader, engine, "Nací en 1984").notes) == kept


def test_a_secret_is_not_translated(reader):
    engine = ScriptedEngine()
    assert (read(reader, engine, "mi contraseña es gato1234"), engine.requests) == (Reading(), [])


def test_a_huge_message_is_translated_by_its_ends(reader):
    read(reader, engine := ScriptedEngine(), "Principio. " + "bla " * 5000 + "Final.")
    asked = engine.requests[0].turns[-1].text
    assert len(asked) < 1000 and "Principio." in asked and "Final." in asked


def test_a_language_that_neither_model_knows_yields_nothing(reader):
    assert read(reader, ScriptedEngine("Mae gen i wenyn"), "Mae gen i wenyn") == Reading()


@pytest.mark.parametrize(("fault", "raised"), [(EngineError("It crashed."), Unreadable), (Cancelled(), Cancelled)])
def test_a_failing_chat_model_is_not_a_broken_reader(reader, fault, raised):
    with pytest.raises(raised):
        read(reader, ScriptedEngine(fault), "Tengo abejas")


@pytest.mark.parametrize(("reply", "title"), [("Abejas.", "Abejas"), (EngineError("It crashed."), "")])
def test_the_chat_model_titles_a_foreign_chat(reader, reply, title):
    reader.outlines["Tengo abejas"], engine = ForeignLanguage(), ScriptedEngine(reply)
    assert translating(reader, engine).outline(["Tengo abejas"], Work()) == Outline(title)
    assert "Tengo abejas" in prompt_text(engine.requests[0])


def test_a_title_that_was_cut_short_is_not_used(reader):
    reader.outlines["Tengo abejas"], engine = ForeignLanguage(), ScriptedEngine()
    engine.generate = lambda request, work: Generation("Cuidado de las abe", "length")
    assert translating(reader, engine).outline(["Tengo abejas"], Work()) == Outline()
