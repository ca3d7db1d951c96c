"""`projects …`"""

from pathlib import Path
from typing import Annotated

import typer

from inglenook.assistant import Assistant, File, Project
from inglenook.cli.console import AsJson, Yes, remark, require_yes, show, show_json
from inglenook.cli.unlocking import open_assistant

app = typer.Typer(help="Keep chats, files and memories apart, in projects.", no_args_is_help=True)

Id = Annotated[int, typer.Argument(metavar="ID", min=1, max=2**62)]


@app.command("list")
def list_projects(as_json: AsJson = False) -> None:
    """List every project, archived ones too."""
    with open_assistant() as assistant:
        projects = assistant.projects.listed()
        if as_json:
            show_json([_described(assistant, project) for project in projects])
            return
        for project in projects:
            show(_line(assistant, project))
        if not projects:
            remark("There are no projects yet. Make one with `inglenook projects add NAME`.")


@app.command("show")
def show_project(name: str, as_json: AsJson = False) -> None:
    """Print a project's instructions, files and memories."""
    with open_assistant() as assistant:
        held = assistant.projects.holdings(assistant.projects.named(name).id)
        _tell(assistant, held.project, as_json)
    lines = [held.project.instructions, *(f"File {file.id}: {file.name}" for file in held.files)]
    for line in [] if as_json else filter(None, [*lines, *(f"Memory {fact.id}: {fact.text}" for fact in held.facts)]):
        show(line)


@app.command()
def add(
    name: str,
    sealed: Annotated[bool, typer.Option("--sealed", help="It sees nothing from outside.")] = False,
    instructions: Annotated[str, typer.Option(metavar="TEXT", help="For every chat in it.")] = "",
    on_device: Annotated[bool, typer.Option("--on-device", help="Nothing of it goes to a server.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a project."""
    with open_assistant() as assistant:
        _tell(assistant, assistant.projects.add(name, sealed, instructions, on_device), as_json)


@app.command()
def rename(name: str, new_name: str, as_json: AsJson = False) -> None:
    """Give a project another name."""
    with open_assistant() as assistant:
        _tell(assistant, assistant.projects.change(assistant.projects.named(name).id, name=new_name), as_json)


@app.command()
def edit(
    name: str,
    instructions: Annotated[str | None, typer.Option(metavar="TEXT", help="For every chat in it.")] = None,
    sealed: Annotated[bool | None, typer.Option(help="Whether it sees nothing from outside.")] = None,
    on_device: Annotated[bool | None, typer.Option(help="Whether nothing of it goes to a server.")] = None,
    as_json: AsJson = False,
) -> None:
    """Change a project's instructions, seal it, or keep it on this computer."""
    with open_assistant() as assistant:
        projects = assistant.projects
        changed = projects.change(
            projects.named(name).id, instructions=instructions, sealed=sealed, on_device=on_device
        )
        _tell(assistant, changed, as_json)


@app.command()
def archive(
    name: str, off: Annotated[bool, typer.Option("--off", help="Bring it back.")] = False, as_json: AsJson = False
) -> None:
    """Put a project away, with its chats."""
    with open_assistant() as assistant:
        _tell(assistant, assistant.projects.change(assistant.projects.named(name).id, archived=not off), as_json)


@app.command()
def attach(name: str, files: list[Path], as_json: AsJson = False) -> None:
    """Add files that every chat in the project can draw on."""
    with open_assistant() as assistant:
        project = assistant.projects.named(name)
        for file in [File.from_path(path) for path in files]:
            assistant.projects.add_file(project.id, file)
            for warning in file.document.warnings:
                remark(warning)
        _tell(assistant, project, as_json)


@app.command()
def detach(name: str, file_id: Id, as_json: AsJson = False) -> None:
    """Remove a file. `projects show` gives its id."""
    with open_assistant() as assistant:
        project = assistant.projects.named(name)
        assistant.projects.remove_file(project.id, file_id)
        _tell(assistant, project, as_json)


@app.command()
def share(fact_id: Id, as_json: AsJson = False) -> None:
    """Make one of a project's memories general. `projects show` gives its id."""
    with open_assistant() as assistant:
        assistant.facts.make_general(fact_id)
    show_json({"general": fact_id}) if as_json else show(f"Memory {fact_id} is now general.")


@app.command()
def delete(
    name: str,
    keep_chats: Annotated[bool, typer.Option("--keep-chats", help="Its chats and memories become general.")] = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete a project, with its chats, memories, instructions and files."""
    with open_assistant() as assistant:
        held = assistant.projects.holdings(assistant.projects.named(name).id)
        fate = (
            "Its files are deleted, and the rest becomes general."
            if keep_chats
            else "All of it is deleted for good; --keep-chats keeps the chats and memories."
        )
        require_yes(yes, f"“{held.project.name}” holds {held.summary}. {fate}")
        notice = assistant.projects.delete(held.project.id, keep_chats)
    show_json({"deleted": held.project.name}) if as_json else show(f"{notice.text}.")


def _tell(assistant: Assistant, project: Project, as_json: bool) -> None:
    show_json(_described(assistant, project)) if as_json else show(_line(assistant, project))


def _line(assistant: Assistant, project: Project) -> str:
    states = {"sealed": project.sealed, "on this computer only": project.on_device, "archived": project.archived}
    marks = "".join(f" ({mark})" for mark, on in states.items() if on)
    return f"{project.name}{marks}: {assistant.projects.holdings(project.id).summary}"


def _described(assistant: Assistant, project: Project) -> dict[str, object]:
    held = assistant.projects.holdings(project.id)
    return {
        "name": project.name,
        "sealed": project.sealed,
        "on_device": project.on_device,
        "archived": project.archived,
        "instructions": project.instructions,
        "chats": held.chats,
        "facts": [fact.id for fact in held.facts],
        "files": [{"id": file.id, "name": file.name} for file in held.files],
    }


def project_id(assistant: Assistant, name: str | None) -> int | None:
    return None if name is None else assistant.projects.named(name).id
