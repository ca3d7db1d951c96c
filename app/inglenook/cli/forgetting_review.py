"""Reviewing a forgetting in the terminal."""

import re
import sys
from collections.abc import Sequence

import typer

from inglenook.assistant import Assistant, Mention, Notice
from inglenook.cli.console import day, interactive, progress, remark, show


def review_as_json(notice: Notice) -> dict[str, object]:
    def rows(mentions: Sequence[Mention]) -> list[dict[str, object]]:
        return [{"chat": each.chat_id, "message": each.message_id, "text": each.text} for each in mentions]

    done = notice.forgetting
    if not done:
        return {}
    return {"kept": [fact.id for fact in done.kept], "hidden": rows(done.mentions), "near": rows(done.near())}


def show_review(assistant: Assistant, notice: Notice) -> bool:
    """In a terminal it goes on to ask what else to hide, or whether to undo it all. False if it was undone."""
    if not (done := notice.forgetting):
        return True
    with progress(bar=sys.stderr.isatty()) as work:
        near = done.near(work)
    sections = {
        "Forgotten": [fact.text for fact in done.facts],
        "Kept": [fact.text for fact in done.kept],
        "Hidden from the model": [_line(each) for each in done.mentions],
        "Near in meaning, and not hidden": [f"{number}. {_line(each)}" for number, each in enumerate(near, 1)],
    }
    for heading, lines in sections.items():
        if lines:
            show("\n  ".join([f"\n{heading}:", *lines]))
    question = f"\n{'Numbers to hide too, or ' if near else ''}“undo” to take it back, or Enter to finish"
    while interactive() and (answer := typer.prompt(question, "", show_default=False, err=True).strip().lower()):
        numbers = set(map(int, re.findall(r"\d+", answer))) if re.fullmatch(r"[\d, ]{1,80}", answer) else set()
        if answer == "undo" and notice.undo:
            assistant.undo(notice.undo)
            remark("Undone.")
            return False
        if numbers and numbers <= set(range(1, len(near) + 1)):
            done.hide(near[number - 1] for number in numbers)
            remark(f"{done.summary}.")
        else:
            remark("That is not one of the choices.")
    return True


def _line(mention: Mention) -> str:
    return f"{day(mention.when)}, chat {mention.chat_id}: {' '.join(mention.text.split())}"
