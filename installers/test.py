"""Run the tests, setting up first if need be.

python3 installers/test.py [pytest arguments]
"""

import os
import sys

from bootstrap import system
from bootstrap.console import launch, say
from bootstrap.environment import ROOT, Environment, Prefetch
from bootstrap.setup import set_up

TEST_MODELS = Prefetch(
    owner="tests",
    models=("smollm2-135m", "e5-small", "ranker", "reader"),
    notice="Also downloading the four small models that the tests use from Hugging Face: 1.5 GB.",
)


def prepare(arguments: list[str]) -> list[str]:
    if not system.provide(system.QT):
        say("The window's tests will fail until then.")
    environment = Environment()
    set_up(environment, TEST_MODELS)
    if not arguments:
        os.chdir(ROOT)
    return [str(environment.python), "-m", "pytest", *arguments]


if __name__ == "__main__":
    launch(lambda: prepare(sys.argv[1:]))
