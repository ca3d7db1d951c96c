"""A short seeded run of what `tests/benchmarks/fuzz.py` does at length."""

import random

import pytest

from tests.fuzzing import TARGETS

ODD = [b"", b"\xff" * 8, bytes(4), b"null", b"-1e999", b"[", b"{}", b'"', b"PK\x03\x04", b"\\ud800"]


@pytest.mark.parametrize("name", TARGETS)
def test_spoilt_input_is_read_or_refused_in_words(name, tmp_path):
    target, chance = TARGETS[name](tmp_path), random.Random(name)
    seeds = target.seeds()
    for _ in range(150):
        data = bytearray(chance.choice(seeds))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(min(len(data), 2000))
            data[at : at + chance.choice([0, 1, 4, 8])] = chance.choice([*ODD, chance.randbytes(1)])
        target.feed(bytes(data))
