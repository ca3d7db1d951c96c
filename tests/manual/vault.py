"""A vault to look at and throw away."""

import tempfile
from contextlib import contextmanager

from inglenook.assistant import Assistant


@contextmanager
def empty_assistant():
    with tempfile.TemporaryDirectory() as folder, Assistant(folder, bytes(32)) as assistant:
        yield assistant
