import pytest

from inglenook.errors import InglenookError
from inglenook.transfer.pasted_memories import pasted_memories

BOTH = ["Plays the oboe.", "Has 2 goats."]


@pytest.mark.parametrize(
    "pasted",
    [
        "Plays the oboe.\r\nHas 2 goats.",
        "Saved memories\n87% full\n\nPlays the oboe.\nDelete\n\nHas 2 goats.\nDelete all",
        "- Plays the oboe.\n  * Has 2 goats.",
        "•Plays the oboe.\n◦\tHas 2 goats.",
        "1. Plays the\n   oboe.\n(2) Has 2 goats.",
        "1.Plays the oboe.\n2 - Has 2 goats.",
        "1. [2024-03-05]. Plays the oboe.\n\n2. [2024-11-20]. Has 2 goats.",
        "```\n[2024-03-05] - Plays the oboe.\n[unknown] - Has 2 goats.\n```",
        "March 5, 2024: Plays the oboe.\n20/11/2024 – Has 2 goats.",
        "5 March 2024\nPlays the oboe.\n\nSaved on Nov 20th, 2024\nHas 2 goats.",
        "Plays the oboe. (2024-03-05)\nHas 2 goats. Nov 20, 2024",
        "Here is what I remember:\n\n## Music\n- **Plays** the oboe.\n**Animals**\n- Has 2 goats.\n---",
        '["Plays the oboe.", {"content": "Has 2 goats."}]',
    ],
)
def test_however_it_is_listed(pasted):
    assert [each.text for each in pasted_memories(pasted)] == BOTH


@pytest.mark.parametrize(
    "line", ["3.5 hours is the commute.", "2024-06-01 is the wedding day.", "Moved house (May 2023)", "-5 is too cold."]
)
def test_numbers_and_dates_that_are_the_memory_stay(line):
    assert [each.text for each in pasted_memories(line)] == [line]


def test_a_clear_date_is_kept_and_an_ambiguous_one_is_not_guessed():
    found = pasted_memories("[2024-03-05] One.\nMarch 5th, 2024: Two.\n05/03/2024: Three.")
    assert [each.when for each in found] == [1709640000, 1709640000, None]


def test_pasting_proposes_once_and_can_be_undone(assistant):
    transfer = assistant.transfer
    first = transfer.import_memory_list("\n".join(BOTH))
    assert (first.proposed, transfer.import_memory_list(BOTH[0]).proposed) == (2, 0)
    assert [fact.text for fact in transfer.awaiting_review()] == BOTH
    assert transfer.undo(first.import_id).facts == 2 and assistant.facts.listed() == []
    with pytest.raises(InglenookError, match="no memories"):
        transfer.import_memory_list("Saved memories\n")


@pytest.mark.parametrize(
    "text",
    [
        "| # | Date | Memory |\n|---|:--|---|\n| 1 | 2024-01-02 | Rows |\n| 2 | - | Keeps bees |",
        "i. Rows\nii. Keeps bees",
        "I. Rows\nII. Keeps bees",
        "a. Rows\nB) Keeps bees",
    ],
)
def test_tables_letters_and_roman_numerals(text):
    assert [each.text for each in pasted_memories(text)] == ["Rows", "Keeps bees"]
