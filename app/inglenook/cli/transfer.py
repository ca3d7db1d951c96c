"""`import` and `export`."""

import dataclasses
import sys
from pathlib import Path
from typing import Annotated

import typer

from inglenook.assistant import Cancelled, ImportPreview, ImportReport, InglenookError, Shortlist
from inglenook.assistant.transfer.import_export import NOT_ENCRYPTED, Transfer, contents_of, size_in_words
from inglenook.cli.console import AsJson, day, progress, remark, show, show_json
from inglenook.cli.memory import show_facts
from inglenook.cli.unlocking import open_assistant
from inglenook.plurals import counted

_STANDARD_STREAM = Path("-")
_REVIEW = "See those that matter most with `inglenook import --review`, or in the window."
_SETTLE = "Settle them with `inglenook memory approve` and `reject`. `inglenook memory list` shows all."


def register(app: typer.Typer) -> None:
    app.command("import")(import_chats)
    app.command("export")(export)


def import_chats(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="The export, or all its parts: zips, folders, JSON or HTML files.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Say what it holds, and store nothing.")] = False,
    no_media: Annotated[bool, typer.Option("--no-media", help="Keep only the names of attachments.")] = False,
    bring_back: Annotated[bool, typer.Option("--bring-back", help="Also import chats that were deleted here.")] = False,
    use_instructions: Annotated[
        bool, typer.Option("--use-instructions", help="Take the export's custom instructions as yours.")
    ] = False,
    memory_list: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="ChatGPT's saved memories, copied from its settings; - to paste."),
    ] = None,
    review: Annotated[bool, typer.Option("--review", help="List the twenty suggestions that matter most.")] = False,
    history: Annotated[bool, typer.Option("--history", help="List past imports.")] = False,
    undo: Annotated[int | None, typer.Option(metavar="ID", help="Take a past import out again.")] = None,
    as_json: AsJson = False,
) -> None:
    """Bring in an export from ChatGPT, Claude, Gemini or Inglenook.

    Request ChatGPT's under Settings > Data controls, and Claude's under Settings > Privacy.
    Gemini's is at takeout.google.com, under My Activity > Gemini Apps.
    """
    if [bool(paths), memory_list is not None, review, history, undo is not None].count(True) != 1:
        raise InglenookError(
            "Give either the path of an export, or one of --memory-list, --review, --history and --undo."
        )
    if preview and not paths:
        raise InglenookError("--preview works only with the path of an export. Nothing was changed.")
    with open_assistant() as assistant:
        transfer = assistant.transfer
        if paths and preview:
            with progress() as work:
                found = transfer.preview(paths, work)
            _show_preview(found, as_json)
        elif paths:
            with progress() as work:
                report = transfer.import_from(paths, media=not no_media, bring_back=bring_back, work=work)
            _show_report(report, use_instructions and _take_instructions(transfer, report), as_json)
        elif memory_list:
            report = transfer.import_memory_list(_read(memory_list))
            lines = [*report.details, _REVIEW] if report.proposed else [*report.details, "Nothing in that list is new."]
            show_json(_as_json(report)) if as_json else show("\n".join(lines))
        elif review:
            with progress() as work:
                shortlist = transfer.shortlist(work)
            _show_shortlist(shortlist, as_json)
        elif undo is not None:
            with progress() as work:
                undone = transfer.undo(undo, work)
            show_json(dataclasses.asdict(undone)) if as_json else show(undone.summary)
        else:
            _show_history(transfer, as_json)


def export(
    path: Annotated[
        Path, typer.Argument(help="The file to write or replace, or a folder for it. With --chat, - prints it.")
    ],
    chat: Annotated[int | None, typer.Option(metavar="ID", help="Write only this chat, as Markdown.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write all chats, attachments and memory as a zip in ChatGPT's layout. It is not encrypted."""
    if path == _STANDARD_STREAM:
        if chat is None or as_json:
            raise InglenookError("Only one chat's Markdown can be printed. Give the name of a file to write.")
        with open_assistant() as assistant:
            show(assistant.transfer.chat_as_markdown(chat), end="")
        return
    if path.is_dir():
        path /= "inglenook-export.zip" if chat is None else f"chat-{chat}.md"
    with open_assistant() as assistant, progress() as work:
        if chat is None:
            report = assistant.transfer.export_to(path, work)
            summary, counts = report.summary, dataclasses.asdict(report)
        else:
            assistant.transfer.export_chat(chat, path)
            summary, counts = "Exported the chat.", {"chats": 1}
    show_json({"path": str(path), **counts}) if as_json else show(f"{summary} Saved as {path}")
    remark(NOT_ENCRYPTED)


def _take_instructions(transfer: Transfer, report: ImportReport) -> bool:
    """The chats are in by now, so a refusal here is only a warning."""
    try:
        if report.instructions:
            transfer.use_instructions(report.instructions, report.import_id)
    except InglenookError as error:
        report.warnings.append(str(error))
        return False
    return True


def _read(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == _STANDARD_STREAM else path.read_bytes()
    except OSError as error:
        raise InglenookError(f"{path} could not be read: {error.strerror}. Check its name and try again.") from error


def _show_preview(found: ImportPreview, as_json: bool) -> None:
    if as_json:
        show_json(dataclasses.asdict(found))
        return
    span = f", from {day(found.first)} to {day(found.last)}" if found.first and found.last else ""
    show(f"{found.name} ({', '.join([*found.services, size_in_words(found.size)])})")
    show(f"{counted(found.chats, 'chat')} with {counted(found.messages, 'message')}{span}")
    show(f"{counted(found.media, 'attachment')}, {size_in_words(found.media_size)}")
    if found.projects:
        show(counted(found.projects, "project"))
    show(f"Already here: {found.already_here:,}. Deleted here: {found.deleted_here:,}.")
    for warning in found.warnings:
        remark(warning)


def _as_json(report: ImportReport) -> dict[str, object]:
    return {**dataclasses.asdict(report), "skipped": report.skipped}


def _show_report(report: ImportReport, instructions_used: bool, as_json: bool) -> None:
    if as_json:
        show_json(_as_json(report))
    else:
        lines = [] if report.cancelled else [report.headline]
        show("\n".join([*lines, *report.details, *_advice(report, instructions_used)]))
        for warning in report.warnings:
            remark(warning)
    if report.cancelled:
        raise Cancelled(report.headline)


def _advice(report: ImportReport, instructions_used: bool) -> list[str]:
    lines = [_REVIEW] if report.proposed else []
    if report.deleted_here:
        lines.append("To import the deleted chats too, add --bring-back.")
    if report.forget_requests:
        lines += ["You asked ChatGPT to forget (not saved as memories):", *(f"  {x}" for x in report.forget_requests)]
    if found := report.instructions:
        advice = "now in use" if instructions_used else "add --use-instructions to take them"
        lines += [f"Custom instructions ({advice}):", *(f"  {half}" for half in dataclasses.astuple(found) if half)]
    if report.import_id:
        lines.append(f"To take it out again: inglenook import --undo {report.import_id}")
    return lines


def _show_shortlist(shortlist: Shortlist, as_json: bool) -> None:
    if shortlist.facts or as_json:
        show_facts(shortlist.facts, shortlist.projects, as_json)
    ending = _SETTLE if shortlist.facts else "No imported memory is waiting for review."
    remark(f"{shortlist.summary} {ending}".strip())


def _show_history(transfer: Transfer, as_json: bool) -> None:
    imports = transfer.history()
    if as_json:
        show_json([dataclasses.asdict(past) for past in imports])
        return
    lines = [f"{past.id:>4}  {day(past.started)}  {past.name}: {contents_of(past)}" for past in imports]
    show("\n".join(lines) or "Nothing has been imported.")
