"""Fuzzes one parser with Atheris (`pip install atheris`; Linux), under a cap on memory.

    python -m tests.benchmarks.fuzz export|zip|keys|gguf FOLDER [SECONDS]

FOLDER gets the corpus, one input for each kind of fault, and `report.json`.
"""

import json
import resource
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

MEMORY_MB = 1024


def main(name, folder, seconds="600"):
    with atheris.instrument_imports(include=["inglenook"]):
        from tests.fuzzing import TARGETS

    folder = Path(folder)
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    target = TARGETS[name](Path(tempfile.mkdtemp(dir=folder)))
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    report = {"executions": 0, "faults": {}}

    def feed(data):
        try:
            target.feed(data)
        except Exception as error:
            frame = [each for each in traceback.extract_tb(error.__traceback__) if "inglenook" in each.filename][-1]
            kind = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if kind not in report["faults"]:
                report["faults"][kind] = saved = f"fault-{len(report['faults'])}"
                (folder / saved).write_bytes(data)
        report["executions"] += 1
        # libFuzzer ends the process itself, so the report is kept up to date.
        if report["executions"] % 100 == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            (folder / "report.json").write_text(json.dumps(report | {"cpu_seconds": time.process_time(), "mb": peak}))

    limits = [f"-rss_limit_mb={MEMORY_MB}", f"-max_total_time={seconds}", "-timeout=120", "-max_len=8192"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *limits], feed)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
