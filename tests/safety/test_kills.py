import random

import pytest

from tests.safety.kills import ACTIVITIES, kill_once


@pytest.mark.parametrize("kind", ACTIVITIES)
def test_a_kill_loses_nothing_that_was_shown_as_saved(kind, tmp_path):
    activity, chance = kind(tmp_path), random.Random(kind.__name__)
    for run in range(2):
        kill_once(activity, run, chance.uniform(0.05, 0.3))
