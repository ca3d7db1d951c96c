"""What approving a suggestion would end, for the screens that must show it first."""

from collections.abc import Iterable
from contextlib import suppress

from inglenook.assistant import Assistant, Fact, NotFound, Work
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.text import isolated, tr

Replacements = dict[int, list[Fact]]
"""By the id of each suggestion that replaces something."""


def read_replacements(assistant: Assistant, fact_ids: Iterable[int], work: Work | None = None) -> Replacements:
    found: Replacements = {}
    for fact_id in fact_ids:
        if work:
            work.check()
        with suppress(NotFound):  # It was settled meanwhile.
            if older := assistant.facts.would_replace(fact_id):
                found[fact_id] = older
    return found


def unseen(found: Replacements, shown: Replacements) -> Replacements:
    """The suggestions that would end more than the user has been shown."""
    return {
        fact_id: older
        for fact_id, older in found.items()
        if {fact.id for fact in older} - {fact.id for fact in shown.get(fact_id, ())}
    }


def replaces_text(older: Iterable[Fact]) -> str:
    return tr("Replaces: {facts}").format(facts="; ".join(isolated(as_line(fact.text)) for fact in older))
