"""`demo`: a short tour with a real model, on a vault that is thrown away."""

import os
import secrets
import tempfile
from functools import partial
from pathlib import Path

from inglenook.assistant import Assistant, Options, Profile, get_model, model_offers
from inglenook.cli.ask import show_context, show_warning, streamed
from inglenook.cli.console import progress, remark, show
from inglenook.engine.server.endpoint import is_address
from inglenook.paths import resource

_QUESTION = "What is my bicycle called?"


def demo() -> None:
    """Take a short tour. Your own chats and memories are not touched."""
    model = os.environ.get("INGLENOOK_MODEL", "")
    if not (is_address(model) or (model and Path(model).is_file())):
        usual = max(model_offers(), key=lambda offer: (offer.installed, offer.recommended))
        if not model and not usual.installed:
            remark(f"The tour needs {usual.name}, a {usual.download_size / 1e9:.1f} GB download that is kept.")
        with progress() as work:
            model = get_model(model or usual.id, work, remark)
    with tempfile.TemporaryDirectory() as folder:
        assistant, _ = Profile(Path(folder)).create(secrets.token_urlsafe())
        with assistant:
            assistant.subscribe(show_warning)
            if not is_address(model):
                assistant.models.use(model)
            _tour(assistant)
    show("\nThat vault is now deleted. To start your own, run `inglenook` or `inglenook chat`.")


def _tour(assistant: Assistant) -> None:
    show("1. Import a small sample of a ChatGPT export.")
    assistant.transfer.import_from(resource("sample", "conversations.json"))
    for chat in assistant.chats.listed():
        show(f"   {chat.title}")
    _say(assistant, "2. Tell it something.", "Remember that my bicycle is called Juniper.")
    _say(assistant, "3. Ask in a new chat.", _QUESTION)
    show("\n4. These are the layers of memory that the model is given.\n")
    show_context(assistant.context(_QUESTION))
    _say(assistant, "5. Take it back.", "Forget what my bicycle is called.")
    _say(assistant, "6. Ask again, in a new chat.", _QUESTION)
    left = "Juniper" in assistant.context(_QUESTION).prompt
    show(f"\nThe name is {'still in' if left else 'gone from'} everything that the model is given.")


def _say(assistant: Assistant, step: str, text: str) -> None:
    show(f"\n{step}\nYou: {text}")
    streamed(partial(assistant.send, text), Options(max_tokens=60, temperature=0))
