"""`TunedReader` over a scripted model. `test_real_reader.py` has the real one."""

import math
import re

import pytest

from inglenook.memory.reading import protocol, tuned
from inglenook.memory.reading.reader import (
    POSSIBLE,
    SURE,
    ForeignLanguage,
    Label,
    ReaderFailed,
    Relation,
    Said,
    Unreadable,
)
from inglenook.memory.reading.tuned import TunedReader
from inglenook.work import Work
from tests.support import UNLIKELY, UNSURE


class ScriptedModel:
    """Implements `TunedModel`, and passes the self-test while it is `sound`. `questions` leaves that test out."""

    name = "scripted"

    def __init__(self, written="", opens=None, judged=None, kinds=None, fluency=1.0, ends=True, sound=True):
        self.written, self.fluency, self.ends, self.sound = written, fluency, ends, sound
        self.opens = opens or {protocol.NOTE: 1}
        self.judged, self.kinds = judged or {protocol.YES: 1}, kinds or {protocol.KINDS["pets"]: 1}
        self.questions, self.tests = [], 0

    def weigh(self, question, words, work):
        if question in tuned._SELF_TEST:
            self.tests += 1
            return [float(self.sound)]
        self.questions.append(question)
        if question.adapter == protocol.WRITER:
            weights = {protocol.NOTE: 1} if question.opening else self.opens
        else:
            weights = self.kinds if question.opening else self.judged
        return [weights.get(word, 0) for word in words]

    def write(self, question, max_tokens, work):
        self.questions.append(question)
        rest = self.written.removeprefix(protocol.NOTE) if question.opening else self.written
        return [(piece, self.fluency) for piece in [*re.findall(r" ?[^ ;]+|;", rest), *[""] * self.ends]]

    def close(self):
        pass


def read(message, written="", before="", **script):
    return TunedReader(ScriptedModel(written, **script)).read(Said(message, before), Work())


def texts(reading):
    return [note.text for note in reading.notes]


def test_each_note_is_whole_with_its_quote_and_label():
    reading = read("Hi. I keep bees. My dog is Rex.", "User keeps bees; User's dog is Rex; User keeps bees")
    assert [(note.text, note.quote, note.label) for note in reading.notes] == [
        ("The user keeps bees.", "I keep bees.", Label("pets")),
        ("The user's dog is Rex.", "My dog is Rex.", Label("pets")),
    ]
    assert all(note.confidence >= SURE for note in reading.notes)
    assert reading.personal == reading.parts == (Said("Hi. I keep bees. My dog is Rex."),)


def test_a_message_with_nothing_in_it_costs_one_question():
    model = ScriptedModel("User likes tea", opens={protocol.NOTHING: 1})
    reading = TunedReader(model).read(Said("How is tea made?"), Work())
    assert (reading.notes, reading.personal, len(reading.parts), len(model.questions)) == ((), (), 1, 1)


def test_a_sentence_in_capitals_is_read_in_small_letters():
    assert protocol.ask_notes("MY KETTLE LEAKS", "") == protocol.ask_notes("my kettle leaks", "")
    assert "NHS" in protocol.ask_notes("NHS", "Who employs you?")


def test_the_judge_and_the_writers_doubt_both_lower_confidence():
    def confidences(**script):
        return [note.confidence for note in read("I keep bees", "User keeps bees", **script).notes]

    assert POSSIBLE <= confidences(judged={protocol.YES: UNSURE**2})[0] < SURE
    assert confidences(judged={protocol.YES: UNLIKELY**2}) == []
    assert POSSIBLE <= confidences(fluency=UNSURE)[0] < SURE
    assert confidences(fluency=UNLIKELY) == []


@pytest.mark.parametrize(
    "written",
    ["User lives in Oslo", "User has 7 hives", "User keeps bees?", "User keeps " + "many " * 40 + "bees"],
    ids=["name", "number", "question", "endless"],
)
def test_what_the_model_makes_up_is_dropped_though_the_judge_agrees(written):
    assert texts(read("I keep bees", f"{written}; User keeps bees")) == ["The user keeps bees."]


@pytest.mark.parametrize(("again", "car"), [("User has a Yaris", ["The user has a Yaris."]), ("User has a Honda", [])])
def test_a_note_with_a_swapped_name_is_written_once_more_and_the_others_stand(again, car):
    class Copying(ScriptedModel):
        def write(self, question, max_tokens, work):
            self.written = f"{again}; User swims" if "Yaris" in question.text else self.written
            return super().write(question, max_tokens, work)

    model = Copying("User rows; User has a Nissan; User sings")
    reading = TunedReader(model).read(Said("i row, got a yaris and i sing"), Work())
    assert texts(reading) == ["The user rows.", *car, "The user sings."]
    assert [each.opening for each in model.questions if "got a Yaris" in each.text] == ["User rows; User"]


@pytest.mark.parametrize(("judged", "kept"), [(1, "an old"), (0, "a vintage")])
def test_a_wording_nearer_the_users_is_preferred_if_the_judge_accepts_it(judged, kept):
    class Copying(ScriptedModel):
        def write(self, question, max_tokens, work):
            self.written = f"User drives {'an old' if 'Fiesta' in question.text else 'a vintage'} Fiesta"
            return super().write(question, max_tokens, work)

        def weigh(self, question, words, work):
            self.judged = {protocol.YES: judged if "an old" in question.text else 1}
            return super().weigh(question, words, work)

    reading = TunedReader(Copying()).read(Said("i drive a old fiesta"), Work())
    assert texts(reading) == [f"The user drives {kept} Fiesta."]


def test_a_note_in_the_users_words_is_written_once():
    model = ScriptedModel("User has a Yaris")
    TunedReader(model).read(Said("got a yaris"), Work())
    assert [each.opening for each in model.questions if each.adapter == protocol.WRITER] == ["", protocol.NOTE]


def test_a_note_that_is_cut_off_or_not_about_the_user_is_dropped():
    assert texts(read("I keep bees", "User keeps bees; bees bees; User has a", ends=False)) == ["The user keeps bees."]


def test_only_a_short_answer_takes_a_name_from_the_question():
    question, written = "Do you live in Perth?", "User lives in Perth"
    assert texts(read("Yes", written, question)) == ["The user lives in Perth."]
    assert texts(read("Never mind all that " * 8, written, question)) == []


def test_a_secret_reaches_neither_the_model_nor_a_note():
    model = ScriptedModel("User has a PIN; User works at Lidl")
    said = Said("I left Boots. My PIN is 4821. I now work at Lidl.", "Your password is otter77.")
    reading = TunedReader(model).read(said, Work())
    assert [(note.text, note.quote) for note in reading.notes] == [("The user works at Lidl.", "I now work at Lidl.")]
    assert not re.search("4821|otter77", repr((model.questions, reading)))


def test_a_password_manager_is_no_secret():
    assert texts(read("My password manager is Bitwarden.", "User uses Bitwarden")) == ["The user uses Bitwarden."]


@pytest.mark.parametrize(
    ("kinds", "fact", "label"),
    [
        ({"health": 1}, "has gallstones", Label("health", sensitive=True)),
        ({"beliefs": 1}, "is a druid", Label("identity", sensitive=True)),
        ({"you": 0.51, "health": 0.49}, "has gallstones", Label("identity", sensitive=True)),
        ({"you": 1}, "has asthma", Label("identity", sensitive=True)),
        ({"errand": 1}, "will ring the bank", Label("plans", errand=True)),
    ],
)
def test_the_judge_labels_a_note_and_the_word_list_backs_it_up(kinds, fact, label):
    kinds = {protocol.KINDS[kind]: weight for kind, weight in kinds.items()}
    assert [note.label for note in read(fact, f"User {fact}", kinds=kinds).notes] == [label]
    saved = TunedReader(ScriptedModel(kinds=kinds)).label(f"The user {fact}.", Work())
    assert saved == Label(label.category, label.sensitive, errand=False)


@pytest.mark.parametrize(("word", "playing"), [(protocol.PLAY, True), (protocol.STOP, False)])
def test_a_role_play_is_noticed_and_yields_nothing(word, playing):
    reading = read("I am a knight", "User is a knight", opens={word: 1})
    assert (reading.playing, reading.notes) == (playing, ())


def test_only_a_language_that_it_reads_well_is_read(monkeypatch):
    monkeypatch.setattr(tuned, "READS_WELL", ("de",))
    assert texts(read("Ich habe Bienen", "User keeps bees", opens={"German": 1})) == ["The user keeps bees."]
    for word in ("French", protocol.FOREIGN):
        with pytest.raises(ForeignLanguage):
            read("J'ai des abeilles", "User keeps bees", opens={word: 1})


def test_a_relation_is_the_judges_no_and_same():
    reader = TunedReader(ScriptedModel(judged={protocol.NO: 0.7, protocol.SAME: 0.2, protocol.YES: 0.1}))
    assert reader.relate(Said("sold it"), "The user has a Kia.", Work()) == Relation(ends=0.7, repeats=0.2)


def test_a_foreign_chat_is_not_outlined():
    with pytest.raises(ForeignLanguage):
        TunedReader(ScriptedModel(protocol.FOREIGN)).outline(["蜜蜂"], Work())


@pytest.mark.parametrize("sound", [0, math.nan])
@pytest.mark.parametrize(
    "call", [("read", Said("Hi")), ("relate", Said("Hi"), "A fact."), ("label", "A fact."), ("outline", ["Hi"])]
)
def test_a_model_that_writes_nonsense_is_asked_nothing(call, sound):
    model = ScriptedModel(sound=sound)
    with pytest.raises(ReaderFailed, match="models get reader"):
        getattr(TunedReader(model), call[0])(*call[1:], Work())
    assert model.questions == []


def test_a_sound_model_is_tested_once():
    reader = TunedReader(model := ScriptedModel())
    for _ in range(2):
        reader.label("The user rows.", Work())
    assert model.tests == len(tuned._SELF_TEST)


def test_an_answer_that_is_no_number_fails_that_message_alone():
    with pytest.raises(Unreadable):
        read("I keep bees", opens={protocol.NOTE: math.nan})
