"""`models …`"""

import dataclasses
import os
import re
import sys
from typing import Annotated, Literal

import typer

from inglenook.assistant import Assistant, InglenookError, ModelOffer, get_model, model_offers
from inglenook.assistant.models.server_routing import KEY_VARIABLE, disclosure
from inglenook.cli.console import AsJson, Yes, interactive, progress, remark, show, show_json
from inglenook.cli.unlocking import ask_secret, open_assistant
from inglenook.engine.server.endpoint import Endpoint, is_address
from inglenook.engine.server.faults import KeyRefused

_HOST_AND_PORT = re.compile(r"[\w.-]{2,}:\d{2,5}(/v1)?/?")

app = typer.Typer(help="Download and choose models.", no_args_is_help=True)


@app.command("list")
def list_models(as_json: AsJson = False) -> None:
    """List the models on offer. Any other GGUF chat model works too."""
    if as_json:
        show_json([dataclasses.asdict(offer) for offer in model_offers()])
    else:
        show("\n\n".join(map(describe_offer, model_offers())))


@app.command()
def get(model_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None, as_json: AsJson = False) -> None:
    """Download a model, by default the one that suits this computer, and the small ones that memory uses."""
    with progress() as work:
        obtained = get_model(model_id, work, remark)
    show_json({"id": obtained}) if as_json else show(f"{obtained} is on this computer.")


@app.command()
def use(
    choice: Annotated[str, typer.Argument(metavar="ID_PATH_OR_ADDRESS")],
    name: Annotated[str, typer.Option(metavar="MODEL", help="Which of a server's models; by default its first.")] = "",
    context: Annotated[int | None, typer.Option(metavar="TOKENS", help="A server's context size.")] = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Chat with this downloaded model, this GGUF file, or the server at this http:// address, from now on."""
    if _HOST_AND_PORT.fullmatch(choice):
        raise InglenookError(f"A server’s address begins with http:// or https://. Try http://{choice}.")
    if not is_address(choice) and (name or context is not None):
        raise InglenookError("--name and --context are for a server. Give its address, like http://localhost:8080/v1.")
    with open_assistant() as assistant:
        if is_address(choice):
            served = use_server(assistant, choice, name, context, asking=interactive() and not yes)
            _show_active(assistant, as_json, models=served)
        else:
            assistant.models.use(choice)
            _show_active(assistant, as_json)


@app.command()
def local(
    forget: Annotated[bool, typer.Option("--forget", help="Delete the server's address and key too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Stop using a server, and go back to the model on this computer."""
    with open_assistant() as assistant:
        assistant.servers.remove() if forget else assistant.servers.use_local()
        _show_active(assistant, as_json)


@app.command()
def remove(model_id: Annotated[str, typer.Argument(metavar="ID")], as_json: AsJson = False) -> None:
    """Delete a downloaded model."""
    with open_assistant() as assistant:
        assistant.models.remove(model_id)
    show_json({"removed": model_id}) if as_json else show(f"{model_id} is removed.")


@app.command()
def gpu(switch: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")], as_json: AsJson = False) -> None:
    """Use the graphics card where there is one that works, or never."""
    with open_assistant() as assistant:
        used = assistant.change_settings(use_gpu=switch == "on").use_gpu
    show_json({"use_gpu": used}) if as_json else show(f"Use of the graphics card is {switch}.")


def use_server(
    assistant: Assistant, address: str, name: str = "", context: int | None = None, asking: bool = True
) -> list[str]:
    """Returns the names of its models. The key is never an argument, which other programs and the history would see."""
    endpoint, key = Endpoint.typed(address), os.environ.get(KEY_VARIABLE)
    remark(disclosure(endpoint.address))
    if asking:
        typer.confirm("Use this server?", abort=True, err=True)
    try:
        names = [each.name for each in assistant.servers.test(address, key)]
    except KeyRefused as error:
        if not interactive():
            raise InglenookError(f"{error} Set {KEY_VARIABLE} to it, or run this in a terminal.") from error
        key = ask_secret("The server’s key: ")
        names = [each.name for each in assistant.servers.test(address, key)]
    with progress(bar=sys.stderr.isatty()) as work:
        server = assistant.servers.use(address, key, name, context, work)
    assistant.servers.agree(server.address)
    remark(f"Its models: {', '.join(names)}." + (" --name picks another." if len(names) > 1 else ""))
    if server.context_is_assumed:
        remark(
            f"It does not tell its context size, so {server.context_size:,} is assumed. --context gives the true one."
        )
    elif context and context > server.context_size:
        remark(f"Its context is only {server.context_size:,} tokens, so that is used. Start it with a larger one.")
    if not assistant.models.has_reader():
        remark("Learning from your chats needs the reader on this computer. Run: inglenook models get reader")
    return names


def _show_active(assistant: Assistant, as_json: bool, **more: object) -> None:
    active = assistant.models.active()
    if as_json:
        show_json(dataclasses.asdict(active) | more if active else None)
    else:
        show(f"Now using {active.name}." if active else "There is no model now. Run: inglenook models get")


def describe_offer(offer: ModelOffer) -> str:
    notes = [f"{offer.size / 1e9:.1f} GB", offer.licence]
    notes.append("installed" if offer.installed else f"a {offer.download_size / 1e9:.1f} GB download")
    notes += ["recommended"] if offer.recommended else [] if offer.fits else ["too large for this computer"]
    return f"{offer.id}: {offer.name} ({', '.join(notes)})\n  {offer.about}"
