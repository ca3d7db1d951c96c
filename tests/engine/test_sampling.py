import numpy as np
import pytest

from inglenook.engine.native import Model
from inglenook.engine.sampling import Sampler
from tests.models.tiny import TOKENS, tiny_model

ODDS = [0.5, 0.3, 0.19, 0.01]


@pytest.mark.parametrize(
    ("advice", "drawn"),
    [
        ({}, {0, 1, 2}),
        ({"top_k": 1}, {0}),
        ({"top_p": 0.7}, {0, 1}),
        ({"min_p": 0.0, "top_k": 0}, {0, 1, 2, 3}),
        ({"top_k": -5, "top_p": 0.0, "min_p": float("nan"), "penalty_repeat": 0.0}, {0, 1, 2}),
    ],
)
def test_a_files_own_sampling_settings_are_followed_if_sensible(tmp_path, advice, drawn):
    def advise(writer):
        for name, value in advice.items():
            (writer.add_int32 if isinstance(value, int) else writer.add_float32)(f"general.sampling.{name}", value)

    sampler = Sampler(Model(tiny_model(tmp_path / "m.gguf", extra=advise), "Tiny"), 2.0, None)
    sampler._random = np.random.default_rng(0)
    logits = np.full(len(TOKENS), -200, np.float32)
    logits[: len(ODDS)] = np.log(ODDS)
    assert {sampler.pick(logits.copy()) for _ in range(200)} == drawn
