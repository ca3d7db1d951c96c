"""Open Inglenook, setting it up first if need be.

python3 installers/run.py [--no-models] [inglenook arguments]
"""

import os
import sys

from bootstrap import system
from bootstrap.console import launch, say
from bootstrap.environment import Environment, Prefetch
from bootstrap.setup import set_up

SKIP_MODELS = "--no-models"
MODELS = Prefetch(
    owner="app",
    models=("chat", "e5-small", "ranker", "reader"),
    notice="Also downloading a chat model and memory's models from Hugging Face. With 8 GB of memory that is 3.1 GB "
    "(7.4 GB if the ready-made model cannot be had), and 2.3 GB is kept. With less it is 4.6 GB, and 1.3 GB is kept. "
    f"To choose a model yourself instead, press Ctrl+C and start again with {SKIP_MODELS}.",
)


def prepare(arguments: list[str]) -> list[str]:
    skip_models = arguments[:1] == [SKIP_MODELS]
    if skip_models:
        arguments = arguments[1:]
    if not arguments and system.has_display() and not system.provide(system.QT + system.QT_ON_SCREEN):
        # Qt would abort without its libraries. With no display in sight, the app starts in the terminal.
        say("The window cannot open until then, so Inglenook starts in the terminal.")
        for name in system.DISPLAY_VARIABLES:
            os.environ.pop(name, None)
    environment = Environment()
    own_choice = skip_models or bool(os.environ.get("INGLENOOK_MODEL"))
    set_up(environment, Prefetch(MODELS.owner) if own_choice else MODELS)
    return [str(environment.program("inglenook")), *arguments]


if __name__ == "__main__":
    launch(lambda: prepare(sys.argv[1:]))
