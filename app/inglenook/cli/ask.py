"""`ask` and `context`."""

import dataclasses
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from inglenook.assistant import (
    Assistant,
    ConsentNeeded,
    Context,
    Event,
    File,
    InglenookError,
    MessageTooLong,
    Notice,
    Options,
    Piece,
    Reply,
    ReplyFailed,
    expect_reply,
)
from inglenook.cli.console import AsJson, interactive, progress, remark, show, show_json
from inglenook.cli.projects import project_id
from inglenook.cli.unlocking import open_assistant

InChat = Annotated[int | None, typer.Option("--chat", metavar="ID", min=1, max=2**62, help="Go on with this chat.")]
InProject = Annotated[str | None, typer.Option("--project", metavar="NAME", help="Start the chat in this project.")]
Temporary = Annotated[bool, typer.Option("--temporary", help="Read no memory and save nothing.")]


def ask(
    text: Annotated[str, typer.Argument(help="The message, or - to read it from standard input.")],
    chat: InChat = None,
    project: InProject = None,
    temporary: Temporary = False,
    max_tokens: Annotated[int | None, typer.Option(min=1, help="The longest reply.")] = None,
    temperature: Annotated[float | None, typer.Option(min=0, max=2, help="0 always gives the likeliest reply.")] = None,
    attach: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Send a document too.")] = None,
    as_document: Annotated[bool, typer.Option("--as-document", help="Send a very long TEXT as a document.")] = False,
    as_json: AsJson = False,
) -> None:
    """Send one message and print the reply."""
    text = sys.stdin.read() if text == "-" else text
    files = [File.from_path(path) for path in attach or []]
    expect_reply()
    with open_assistant() as assistant:
        assistant.subscribe(show_warning)
        if interactive() and not as_json:
            assistant.expect_answers()
            assistant.servers.ask_first()
        send = partial(
            assistant.send,
            text,
            chat,
            temporary=temporary,
            files=files,
            long_text_as_document=as_document,
            project_id=project_id(assistant, project),
        )
        try:
            reply = with_consent(assistant, partial(streamed, send, Options(max_tokens, temperature), quiet=as_json))
        except MessageTooLong as error:
            raise InglenookError(f"{error} For the latter, add --as-document.") from error
        except ReplyFailed as error:
            failed = assistant.chats.get(error.chat_id)
            kept = f" Your message is saved in chat {failed.id}." if failed.mode == "saved" else ""
            served = assistant.servers.in_use(failed.project_id)
            how = "unset INGLENOOK_MODEL." if os.environ.get("INGLENOOK_MODEL") else "run: inglenook models local"
            way_out = f" To use the local model instead, {how}" if served else ""
            raise InglenookError(f"{error}{kept}{way_out}") from error
        if as_json:
            saved = assistant.chats.get(reply.chat_id).mode == "saved"
            figures = {"prompt_tokens": reply.prompt_tokens, "reused_tokens": reply.reused_tokens}
            notices = [describe(notice) for notice in reply.notices]
            show_json({"chat": reply.chat_id if saved else None, "reply": reply.text, **figures, "notices": notices})
        else:
            if interactive() and assistant.chats.transcript(reply.chat_id, last=1)[0].asks_to_confirm:
                reply = streamed(
                    partial(assistant.send, "yes" if typer.confirm("Go ahead?", err=True) else "no", reply.chat_id)
                )
            for notice in (notice for notice in reply.notices if notice.kind != "warning"):
                remark(f"[{describe(notice)}]")


def show_warning(event: Event) -> None:
    """At once, since it may tell why the reply is slow to come."""
    if isinstance(event, Notice) and event.kind == "warning":
        remark(f"[{event.text}]")


def with_consent(assistant: Assistant, write: Callable[[], Reply]) -> Reply:
    """Asks before the first message goes to a server."""
    try:
        return write()
    except ConsentNeeded as needed:
        if not typer.confirm(f"{needed}\nSend it?", err=True):
            raise InglenookError("Nothing was sent.") from None
        assistant.servers.agree(needed.address)
    return write()


def streamed(write: Callable[..., Reply], options: Options | None = None, quiet: bool = False) -> Reply:
    """Call `write` with `options` and `work`, and print the reply as it comes unless `quiet`. Ctrl-C stops it."""
    begun = False
    with progress(bar=sys.stderr.isatty()) as work:

        def on_piece(piece: Piece) -> None:
            nonlocal begun
            work.report("Thinking" if piece.reasoning else "")
            if not piece.reasoning:
                begun = True
                show(piece.text, end="")

        try:
            reply = write(
                options=dataclasses.replace(options or Options(), on_piece=None if quiet else on_piece), work=work
            )
        except ReplyFailed:
            show(end="\n" if begun else "")
            raise
    if not quiet:
        show()
    return reply


def describe(notice: Notice) -> str:
    if notice.kind == "working":
        return notice.text.replace("\n\n", "\n")
    facts = " ".join(fact.text for fact in notice.facts)
    if notice.kind == "doubt":
        return f"{notice.text} {facts} (inglenook memory answer {notice.facts[0].id} yes|no)"
    if notice.replaced:
        facts += f" It replaces: {' '.join(fact.text for fact in notice.replaced)}"
    return (
        f"{notice.text}: {facts}" if facts and notice.kind in ("saved", "proposed", "ended", "hazard") else notice.text
    )


def context(
    text: Annotated[str, typer.Argument(help="The message, or - for one JSON string a line on standard input.")],
    chat: InChat = None,
    project: InProject = None,
    temporary: Temporary = False,
    as_json: AsJson = False,
) -> None:
    """Show the prompt that `ask` would run, layer by layer. Generates and stores nothing."""
    with open_assistant() as assistant:
        for message in _json_strings() if text == "-" else [text]:
            found = assistant.context(message, chat, temporary=temporary, project_id=project_id(assistant, project))
            if as_json or text == "-":
                show_json(dataclasses.asdict(found))
            else:
                show_context(found)


def show_context(found: Context) -> None:
    for layer in found.layers:
        if layer.text:
            show(f"── {layer.name} ({layer.tokens} tokens)\n{layer.text}\n")
    show(f"{found.tokens:,} of {found.limit:,} tokens; {found.reserve:,} are kept for the reply.")


def _json_strings() -> Iterator[str]:
    for number, line in enumerate(sys.stdin, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, str):
            raise InglenookError(f'Line {number} is not a JSON string. Write each message in quotes, like "Hello".')
        yield value
