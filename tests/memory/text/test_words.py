import pytest
from hypothesis import given
from hypothesis import strategies as st

from inglenook.memory.forgetting.filter import Filter
from inglenook.memory.forgetting.terms import terms_in
from inglenook.memory.text.folding import folded, lowered
from inglenook.memory.text.prose import sentences
from inglenook.memory.text.stems import stems


@pytest.mark.parametrize(
    "parts",
    [
        ["I saw Dr. Patel.", "Why?", "I use R.", "Well…", "no"],
        ["Ich komme am 3. März oder am 12. Mai"],
        ["I have 2.", "Maybe more."],
        ["好。", "谢谢"],
    ],
)
def test_sentences(parts):
    assert sentences(" ".join(parts)) == sentences("\n\n".join(parts)) == parts


def test_normal_forms():
    assert (folded("L’Été à Kraków"), lowered("L’Été, Йод")) == ("L'Ete a Krakow", "l'ete, йод")


@given(st.text())
def test_each_character_keeps_its_place(text):
    assert len(folded(text)) == len(lowered(text)) == len(text)


def test_forms_of_a_word_share_a_stem_and_other_words_do_not():
    assert stems("She studies running in cafés") == stems("she studied runs at a Cafe")
    assert len(stems("engine engineer animal animation")) == 4
    assert not Filter.of_terms(terms_in("The user's friend is called Andy.")).terms_held("salt and pepper")
