"""The facts beside a draft hold still while it grows, unless its subject has clearly changed."""

from dataclasses import replace

import pytest

from inglenook.memory.bearing.drafts import SteadyBearing
from inglenook.memory.bearing.subjects import HAZARD, Tagger
from inglenook.vault.records import NewFact


class ScriptedTagger(Tagger):
    """A message's last word is the chance that it is about food."""

    def _tag(self, kind, texts, least):
        if kind == "fact":
            return [{"food": 1.0} | ({HAZARD: 1.0} if "allergic" in text else {}) for text in texts]
        return [{"food": chance} if (chance := float(text.split()[-1])) >= least else {} for text in texts]


@pytest.fixture
def cooks(vault):
    return vault.facts.add(NewFact("The user cooks dal.", "hand"))


def beside(fact, *drafts):
    steady = SteadyBearing(ScriptedTagger(lambda: None))
    return [bool(steady.on(draft, [], [fact]).facts) for draft in drafts]


def typed(*chances):
    return [" ".join(map(str, chances[:length])) for length in range(1, len(chances) + 1)]


def test_a_subject_comes_when_it_is_sure_and_goes_when_it_is_no_longer_possible(cooks):
    assert beside(cooks, *typed(0.1, 0.6, 0.8, 0.3, 0.2, 0.6)) == [False, False, True, True, False, False]


@pytest.mark.parametrize("chances", [(0.1, 0.6), (0.8, 0.3), (0.6,)])
def test_send_gets_what_the_draft_got(cooks, chances):
    *_, draft, sent = beside(cooks, *typed(*chances), typed(*chances)[-1])
    assert draft == sent


def test_a_message_that_is_pasted_or_rewritten_has_its_likely_subjects(cooks):
    assert beside(cooks, "0.1", "0.1 " + "word " * 20 + "0.6", "other 0.4", "another 0.6") == [False, True, False, True]


def test_a_hazard_or_a_sensitive_fact_is_never_held_back(cooks):
    for fact in (replace(cooks, text="The user is allergic to nuts."), replace(cooks, sensitive=True)):
        assert beside(fact, *typed(0.1, 0.6)) == [False, True]
