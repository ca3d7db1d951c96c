"""How many requests the tools answer: python -m tests.benchmarks.tool_calls [REQUESTS.jsonl]

With INGLENOOK_MODEL set, that model is asked about what code cannot read. A row is right if the result holds one of
`any`, or if that is empty and there is no result. A result that holds none of them is wrong.
"""

import json
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

from inglenook.assistant.chat.tool_use import write_call
from inglenook.assistant.models.runtime import Runtime
from inglenook.tools.function_calling import Caller
from inglenook.work import Work
from tests.tools.asking import attached, result

HERE = Path(__file__).parent


def score(rows, table, caller):
    tally, calls = Counter(), []

    def write(*request):
        calls.append(caller.write(*request))
        return calls[-1]

    for row in rows:
        calls.clear()
        earlier, started = row.get("earlier", []), time.monotonic()

        def files(age, row=row):
            return [attached("costs.csv", table, age)] if row.get("table") else []

        last = result(earlier[-1], *files(len(earlier) - 1)) if earlier else ""
        asking = caller and Caller(write, caller.chat_template)
        found = result(row["text"], *files(len(earlier)), earlier=earlier, last=last or "", caller=asking)
        if found:
            verdict = "right" if any(each in found.replace(",", "") for each in row["any"]) else "wrong"
        else:
            verdict = "unanswered" if row["any"] else "left alone"
        tally[verdict, "with the model" if calls else "by code"] += 1
        print(f"{verdict}, {time.monotonic() - started:.1f} s: {row['text']!r} {calls} {found!r}", flush=True)
    for (verdict, way), count in sorted(tally.items()):
        print(f"{count} {verdict}, {way}")


def main(path=HERE / "tools_blind.jsonl"):
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    runtime = Runtime()
    model = runtime.open(runtime.for_this_run, 2048, False) if runtime.for_this_run else None
    caller = model and Caller(partial(write_call, model.engine, Work()), model.info.chat_template)
    try:
        score(rows, Path(path).with_suffix(".csv").read_text(encoding="utf-8"), caller)
    finally:
        if model:
            model.engine.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
