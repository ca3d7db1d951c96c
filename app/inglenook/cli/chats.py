"""`chats …`"""

from itertools import groupby
from typing import Annotated

import typer

from inglenook.assistant import Assistant, Chat, Notice
from inglenook.cli.ask import describe
from inglenook.cli.console import AsJson, day, interactive, remark, show, show_json
from inglenook.cli.projects import project_id
from inglenook.cli.unlocking import open_assistant

app = typer.Typer(help="List, read, search and delete chats.", no_args_is_help=True)

ChatId = Annotated[int, typer.Argument(metavar="ID", min=1, max=2**62)]
_SEARCH_HEADINGS = {"typo": "Spelled almost the same:", "meaning": "Near in meaning:"}


@app.command("list")
def list_chats(
    full: Annotated[bool, typer.Option("--full", help="With each chat's current branch.")] = False,
    as_json: AsJson = False,
) -> None:
    """List every chat, archived ones too."""
    with open_assistant() as assistant:
        chats = assistant.chats.listed()
        if as_json:
            show_json([_described(assistant, chat, full) for chat in chats])
            return
        for chat in chats:
            _show(assistant, chat) if full else show(_heading(chat))
        if not chats:
            remark("There are no chats yet. Start one with `inglenook chat`, or bring yours with `inglenook import`.")


@app.command("show")
def show_chat(chat_id: ChatId, as_json: AsJson = False) -> None:
    """Print a chat."""
    with open_assistant() as assistant:
        chat = assistant.chats.get(chat_id)
        show_json(_described(assistant, chat, full=True)) if as_json else _show(assistant, chat)


@app.command()
def search(
    words: list[str],
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 50,
    related: Annotated[
        bool | None, typer.Option(help="Add chats that are near in meaning. On unless --json is given.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find chats by their words, by part of a word, or by meaning."""
    with open_assistant() as assistant:
        hits = assistant.chats.search(" ".join(words), limit, not as_json if related is None else related)
        if as_json:
            chats = [_described(assistant, assistant.chats.get(hit.chat_id), full=False) for hit in hits]
            found = [{"message": hit.message_id, "snippet": hit.snippet, "match": hit.match} for hit in hits]
            show_json([chat | more for chat, more in zip(chats, found, strict=True)])
            return
        for heading, group in groupby(hits, lambda hit: _SEARCH_HEADINGS.get(hit.match)):
            if heading:
                show(heading)
            for hit in group:
                show(f"{hit.chat_id:>5}  {day(hit.when)}  {hit.title}\n       {hit.snippet}")
        if not hits:
            remark("No chat holds those words.")


@app.command()
def delete(chat_id: ChatId, as_json: AsJson = False) -> None:
    """Delete a chat, and what was learned from it alone."""
    with open_assistant() as assistant:
        facts = assistant.chats.learned_only_from(chat_id)
        if facts:
            remark("These memories came from this chat alone, and go with it:")
            remark("\n".join(f"  {fact.text}" for fact in facts))
            if interactive():
                typer.confirm("Delete the chat?", abort=True, err=True)
        notice = assistant.chats.delete(chat_id)
    show_json({"deleted": chat_id, "facts": [fact.id for fact in facts]}) if as_json else show(f"{notice.text}.")


@app.command()
def remember(
    chat_id: ChatId,
    off: Annotated[bool, typer.Option("--off", help="Stop remembering it.")] = False,
    as_json: AsJson = False,
) -> None:
    """Let a chat feed memory, or with --off, keep it out."""
    with open_assistant() as assistant:
        assistant.chats.set_remembered(chat_id, not off)
    said = f"Chat {chat_id} is {'kept out of memory' if off else 'remembered'}."
    show_json({"id": chat_id, "do_not_remember": off}) if as_json else show(said)


@app.command()
def move(
    chat_id: ChatId,
    project: Annotated[str | None, typer.Argument(help="Leave it out to take the chat out of its project.")] = None,
    as_json: AsJson = False,
) -> None:
    """Move a chat into a project or out of one, with what was learned from it alone."""
    with open_assistant() as assistant:
        notice = assistant.projects.move_chat(chat_id, project_id(assistant, project))
    show_json({"id": chat_id, "facts": [fact.id for fact in notice.facts]}) if as_json else show(f"{notice.text}.")


def _heading(chat: Chat) -> str:
    marks = [name for name, on in (("archived", chat.archived), ("not remembered", chat.do_not_remember)) if on]
    return f"{chat.id:>5}  {day(chat.started)}  {chat.title}" + (f"  ({', '.join(marks)})" if marks else "")


def _show(assistant: Assistant, chat: Chat) -> None:
    show(_heading(chat).strip() + "\n")
    for message in assistant.chats.messages(chat.id):
        if message.working:
            show(f"[{describe(Notice('working', message.working))}]")
        show(f"{'You' if message.role == 'user' else 'Inglenook'}: {message.text}\n")


def _described(assistant: Assistant, chat: Chat, full: bool) -> dict[str, object]:
    described: dict[str, object] = {
        "id": chat.id,
        "source_id": chat.source_id,
        "title": chat.title,
        "started": int(chat.started),
        "archived": chat.archived,
        "do_not_remember": chat.do_not_remember,
        "project": assistant.projects.get(chat.project_id).name if chat.project_id else None,
    }
    if full:
        messages, files = assistant.chats.messages(chat.id), assistant.chats.attachments(chat.id)
        shown = {None, *(message.id for message in messages)}
        described["messages"] = [{"id": each.id, "role": each.role, "text": each.text} for each in messages]
        for key, kind in (("attachments", "file"), ("documents", "canvas")):
            described[key] = [{"name": each.name} for each in files if each.kind == kind and each.message_id in shown]
    return described
