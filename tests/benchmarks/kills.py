"""Kills at random moments: python -m tests.benchmarks.kills [KILLS] [SEED]"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.safety.kills import ACTIVITIES, kill_once


def main(kills="210", seed="1"):
    chance, done, reports = random.Random(seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        activities = [kind(Path(folder, kind.__name__)) for kind in ACTIVITIES]
        for run in range(int(kills)):
            name = type(activity := activities[run % len(activities)]).__name__
            reports[name] += kill_once(activity, run, chance.uniform(0, 1))
            done[name] += 1
    for name, count in done.items():
        print(f"{name}: {count} kills survived, {reports[name]} reports checked")


if __name__ == "__main__":
    main(*sys.argv[1:])
