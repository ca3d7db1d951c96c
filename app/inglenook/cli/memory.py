"""`memory …`"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Literal

import typer

from inglenook.assistant import Assistant, Event, Fact, InglenookError, Notice
from inglenook.cli.ask import describe
from inglenook.cli.console import AsJson, Yes, day, interactive, progress, remark, require_yes, show, show_json
from inglenook.cli.forgetting_review import review_as_json, show_review
from inglenook.cli.unlocking import open_assistant

app = typer.Typer(help="See and change what Inglenook remembers.", no_args_is_help=True)

FactId = Annotated[int, typer.Argument(metavar="ID", min=1, max=2**62)]
FactIds = Annotated[list[int] | None, typer.Argument(metavar="ID...", min=1, max=2**62)]


class LearningStage(StrEnum):
    INDEX = "index"
    FACTS = "facts"


@app.command("list")
def list_facts(as_json: AsJson = False) -> None:
    """List saved facts."""
    with open_assistant() as assistant:
        show_facts(assistant.facts.listed(), assistant.projects.names(), as_json)


@app.command()
def add(texts: Annotated[list[str], typer.Argument(metavar="TEXT...")], as_json: AsJson = False) -> None:
    """Save each TEXT as a fact, such as "The user is left-handed."."""
    with open_assistant() as assistant:
        show_facts(assistant.facts.add(*texts), assistant.projects.names(), as_json)


@app.command()
def edit(fact_id: FactId, text: str, as_json: AsJson = False) -> None:
    """Reword a fact."""
    with open_assistant() as assistant:
        show_facts([assistant.facts.edit(fact_id, text)], assistant.projects.names(), as_json)


@app.command()
def forget(
    fact_ids: FactIds = None,
    about: Annotated[str | None, typer.Option(metavar="TEXT", help="A name or topic, in place of ids.")] = None,
    review: Annotated[bool, typer.Option("--review", help="List what was hidden, and offer to undo it.")] = False,
    as_json: AsJson = False,
) -> None:
    """Forget facts, or a topic, for good."""
    if bool(fact_ids) == (about is not None):
        raise typer.BadParameter("Give either ids from `inglenook memory list`, or --about TEXT.")
    with open_assistant() as assistant:
        notice = assistant.facts.forget(fact_ids) if fact_ids else assistant.facts.forget_about(about or "", _confirmed)
        if as_json:
            show_json({"removed": [fact.id for fact in notice.facts]} | (review_as_json(notice) if review else {}))
            return
        show(f"{notice.text}.")
        if review:
            show_review(assistant, notice)


@app.command()
def approve(
    fact_ids: FactIds = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every proposal, and every change in `memory questions`.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Accept proposed facts. --all also marks as no longer true every saved fact that may have changed."""
    with open_assistant() as assistant:
        before = assistant.facts.listed("active")
        approved = assistant.facts.approve(_proposals(assistant, fact_ids, every))
        active = {fact.id for fact in assistant.facts.listed("active")}
        for fact in before:
            if fact.id not in active:
                remark(f"No longer true: {fact.text}")
        for doubt in assistant.facts.doubts() if every else ():
            if doubt.reason == "changed" and (notice := assistant.facts.answer(doubt.fact.id, still_true=False)):
                remark(describe(notice))
        show_facts(approved, assistant.projects.names(), as_json)


@app.command()
def reject(
    fact_ids: FactIds = None,
    every: Annotated[bool, typer.Option("--all", help="Every fact that is waiting.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn down proposed facts."""
    with open_assistant() as assistant:
        _show_removed(assistant.facts.reject(_proposals(assistant, fact_ids, every)), as_json)


@app.command()
def questions(as_json: AsJson = False) -> None:
    """List the saved facts that may have changed, or been misread."""
    with open_assistant() as assistant:
        doubts = assistant.facts.doubts()
    if as_json:
        show_json([_described(each.fact) | {"reason": each.reason, "said": each.said} for each in doubts])
        return
    for each in doubts:
        show(f"{each.fact.id:>5}  Is this {'still true' if each.reason == 'changed' else 'right'}? {each.fact.text}")
        if each.said:
            show(f"       You said: “{each.said}”")
        elif each.successor:
            show(f"       Newer: {each.successor.text}")
    remark("Reply with: inglenook memory answer ID yes|no" if doubts else "There are no questions.")


@app.command()
def answer(
    fact_id: FactId, holds: Annotated[Literal["yes", "no"], typer.Argument(metavar="yes|no")], as_json: AsJson = False
) -> None:
    """Say whether a fact that `memory questions` lists is true."""
    with open_assistant() as assistant:
        notice = assistant.facts.answer(fact_id, still_true=holds == "yes")
    show_json({"id": fact_id, "kept": not notice}) if as_json else show(describe(notice) if notice else "It is kept.")


@app.command()
def why(fact_id: FactId, as_json: AsJson = False) -> None:
    """Show where a fact came from, and what it replaced."""
    with open_assistant() as assistant:
        found = assistant.facts.why(fact_id)
    if as_json:
        sources = [
            {"chat": each.chat and each.chat.id, "message": each.message_id, "quote": each.quote}
            for each in found.evidence
        ]
        show_json(_described(found.fact) | {"sources": sources, "history": [_described(old) for old in found.history]})
        return
    show(found.fact.text)
    for each in found.evidence:
        where = f"From chat {each.chat.id}, “{each.chat.title}”" if each.chat else "Added by you"
        show(f"  {where}: “{each.quote}”" if each.quote else f"  {where}")
    for old in found.history:
        show(f"  Replaced ({day(old.as_of)}): {old.text}")


@app.command()
def summaries(
    limit: Annotated[int, typer.Option(min=1, max=100_000, help="A new chat is given the first 15.")] = 15,
    as_json: AsJson = False,
) -> None:
    """List the summaries of recent chats, newest first."""
    with open_assistant() as assistant:
        found = assistant.memory.summaries(limit)
    rows = [
        {"chat": each.chat_id, "date": day(each.when), "title": each.title, "summary": each.text or each.news}
        | {"threads": [thread.text for thread in each.threads]}
        for each in found
    ]
    if as_json:
        show_json(rows)
        return
    for each in found:
        show(f"{each.chat_id:>5}  {day(each.when)}  {each.title}\n       {each.text or each.news}")
        for thread in each.threads:
            show(f"       Open: {thread.text}")
    if not found:
        remark("There are no summaries yet. Each chat gets one.")


@app.command()
def instructions(
    text: Annotated[str | None, typer.Argument(help='How to answer. "" clears it.')] = None,
    about: Annotated[str | None, typer.Option(help="What Inglenook should know about you.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show or set your custom instructions."""
    changes = {name: value for name, value in (("instructions", text), ("about_user", about)) if value is not None}
    with open_assistant() as assistant:
        settings = assistant.change_settings(**changes) if changes else assistant.settings()
    if as_json:
        show_json({"instructions": settings.instructions, "about": settings.about_user})
    else:
        show(f"About you: {settings.about_user or '(nothing)'}\nHow to answer: {settings.instructions or '(nothing)'}")


@app.command()
def learn(
    only: Annotated[LearningStage | None, typer.Option(metavar="index|facts", help="Do only that part.")] = None,
    older: Annotated[bool, typer.Option("--older", help="Also imported chats beyond the newest 256.")] = False,
    reread: Annotated[bool, typer.Option("--reread", help="Also the sources of an earlier version's facts.")] = False,
    as_json: AsJson = False,
) -> None:
    """Do all pending background work now."""
    notices: list[Notice] = []

    def collect(event: Event) -> None:
        if isinstance(event, Notice):
            notices.append(event)

    with open_assistant() as assistant:
        assistant.subscribe(collect)
        if older:
            assistant.learning.accept_backlog()
        if reread:
            assistant.learning.reread()
        with progress() as work:
            assistant.learning.run(only.value if only else None, work)
        queue, doubts = assistant.learning.queue(), assistant.facts.doubts()
    if as_json:
        learned = [_described(fact) for notice in notices if notice.kind != "doubt" for fact in notice.facts]
        warnings = [notice.text for notice in notices if notice.kind == "warning"]
        show_json({"learned": learned, "warnings": warnings, "older_chats": queue.offered_chats})
        return
    show("\n".join([*map(describe, notices), "Done."]))
    if any(doubt.reason == "misread" for doubt in doubts):
        remark("Some facts may have been misread. See them with: inglenook memory questions")
    if queue.facts_to_reread:
        remark(f"An earlier version wrote {queue.facts_to_reread:,} of your facts. --reread suggests corrections.")
    if queue.offered_chats:
        minutes = max(1, round(queue.offered_seconds / 60))
        remark(f"{queue.offered_chats:,} older imported chats are unread. --older reads them, in about {minutes} min.")


@app.command()
def wipe(yes: Yes = False, as_json: AsJson = False) -> None:
    """Delete all facts and summaries. Chats stay, and never feed memory again."""
    require_yes(yes, "This deletes every fact and summary for good.")
    with open_assistant() as assistant:
        assistant.memory.wipe()
    show_json({"wiped": True}) if as_json else show("Memory is wiped. Your chats are still here.")


def show_facts(facts: Sequence[Fact], projects: Mapping[int | None, str], as_json: bool = False) -> None:
    """`projects` are names by id."""
    if as_json:
        show_json([_described(fact) | {"project": projects.get(fact.project_id)} for fact in facts])
        return
    for fact in facts:
        marks = [] if fact.status == "active" else [fact.status]
        place = [f"in “{projects[fact.project_id]}”"] if fact.project_id in projects else []
        show(f"{fact.id:>5}  {fact.text}" + "".join(f"  ({mark})" for mark in (*marks, *place)))
    if not facts:
        remark("There are none. In a chat, say “Remember that…”.")


def _confirmed(warning: str) -> bool:
    return not interactive() or typer.confirm(f"{warning} Go ahead?", err=True)


def _show_removed(notice: Notice, as_json: bool) -> None:
    show_json({"removed": [fact.id for fact in notice.facts]}) if as_json else show(f"{notice.text}.")


def _proposals(assistant: Assistant, fact_ids: list[int] | None, every: bool) -> list[int]:
    if every:
        return [fact.id for fact in assistant.facts.listed("proposed")]
    if not fact_ids:
        raise InglenookError("No fact was named. Give ids from `inglenook memory list`, or --all.")
    return fact_ids


def _described(fact: Fact) -> dict[str, object]:
    details = {"category": fact.category, "weight": fact.weight, "pinned": fact.pinned, "origin": fact.origin}
    return {"id": fact.id, "text": fact.text, "status": fact.status, "chat": fact.chat_id, **details}
