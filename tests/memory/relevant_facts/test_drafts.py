"""The facts beside a draft hold still while it grows, unless its subject has clearly changed."""

import pytest

from inglenook.memory.relevant_facts.drafts import SteadyChooser
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.vault.records import NewFact


class ScriptedTagger(Tagger):
    """A message's last word is the chance that it is about food."""

    def _tag(self, kind, texts, least):
        if kind == "fact":
            return [{"food" if "cooks" in text else "exercise": 1.0} for text in texts]
        found = [{"food": float(text.split()[-1]), "exercise": 0.6 * ("rowing" in text)} for text in texts]
        return [{label: chance for label, chance in each.items() if chance >= least} for each in found]


@pytest.fixture
def cooks(vault):
    return vault.facts.add(NewFact("The user cooks dal.", "hand"))


def beside(fact, *drafts):
    steady = SteadyChooser(ScriptedTagger(lambda: None))
    return [bool(steady.on(draft, [], [fact]).facts) for draft in drafts]


def typed(*chances):
    return [" ".join(map(str, chances[:length])) for length in range(1, len(chances) + 1)]


def test_a_subject_comes_when_it_is_likely_and_goes_when_it_is_no_longer_possible(cooks):
    assert beside(cooks, *typed(0.1, 0.4, 0.6, 0.3, 0.2, 0.4)) == [False, False, True, True, False, False]


@pytest.mark.parametrize("chances", [(0.1, 0.6), (0.8, 0.3), (0.6,)])
def test_send_gets_what_the_draft_got(cooks, chances):
    *_, draft, sent = beside(cooks, *typed(*chances), typed(*chances)[-1])
    assert draft == sent


def test_a_message_that_is_pasted_or_rewritten_has_its_likely_subjects(cooks):
    assert beside(cooks, "0.9", "0.9 " + "word " * 20 + "0.4", "so 0.9", "or 0.4") == [True, False, True, False]


def test_a_subject_that_lingers_pushes_out_no_fact_of_a_likely_one(vault):
    cooking = [vault.facts.add(NewFact(f"The user cooks dish {number}.", "hand")) for number in range(5)]
    rows = vault.facts.add(NewFact("The user rows.", "hand"))
    steady = SteadyChooser(ScriptedTagger(lambda: None))
    assert set(steady.on("0.9", [], [*cooking, rows]).facts) == set(cooking)
    assert steady.on("0.9 rowing 0.3", [], [*cooking, rows]).facts == (rows,)
