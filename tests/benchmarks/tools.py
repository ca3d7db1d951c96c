"""What the tools cost: python -m tests.benchmarks.tools [ROWS]

An ordinary message is compared with assembling its prompt, and a question over a table with attaching that table.
"""

import os
import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from inglenook.assistant import Assistant, File
from inglenook.assistant.chat.outgoing import outgoing_in
from inglenook.work import Work
from tests.conftest import KEY
from tests.documents.samples import xlsx
from tests.support import ScriptedEngine, ScriptedRuntime

ORDINARY = [
    "Plan a picnic for 4 on 12 March",
    "How many moons has Jupiter?",
    "What's the best way to cook 2 kg of rice?",
]
QUESTIONS = ["total by category", "how much did I spend on rent in March 2024?"]


def seconds(call, *arguments, **named):
    """Processor time, that of a reading process included."""
    before = sum(os.times()[:4])
    found = call(*arguments, **named)
    return sum(os.times()[:4]) - before, found


def ask(assistant, text, chat_id=None):
    return assistant._parts.tools.working_for(outgoing_in(assistant._parts.vaults, chat_id, text, False), None, Work())


def files(count):
    chance, kinds = random.Random(1), ["Food", "Rent", "Travel", "Eating out"]
    rows = [
        [str(date(2023, 1, 1) + timedelta(at % 900)), f"Shop {at}", chance.choice(kinds), chance.randrange(10**6) / 100]
        for at in range(count)
    ]
    lines = "".join(f'{day},{shop},{kind},"${amount:,.2f}"\n' for day, shop, kind, amount in rows)
    yield "a.csv", f"Date,Payee,Category,Amount\n{lines}".encode()
    yield "a.xlsx", xlsx(All=[["Date", "Payee", "Category", "Amount"], *rows])


def main(rows="100000"):
    with tempfile.TemporaryDirectory() as folder, Assistant(Path(folder), KEY, ScriptedRuntime(ScriptedEngine())) as a:
        for text in (ORDINARY[0], "17.5% of 2340", "days until 12 March", "3 cups in ml"):
            print(f"The first “{text}”: {seconds(ask, a, text)[0]:.2f} s")
        a.context("Hello")
        ours = seconds(lambda: [ask(a, text) for text in ORDINARY * 100])[0] / 300
        prompt = seconds(lambda: [a.context(text, recall=False) for text in ORDINARY * 100])[0] / 300
        print(f"An ordinary message: {ours * 1000:.1f} ms, {ours / prompt:.2f} of assembling its prompt")
        for name, data in files(int(rows)):
            attaching, reply = seconds(lambda n, d: a.send("Keep this", files=[File.from_bytes(n, d)]), name, data)
            for text in (*ORDINARY[:2], *QUESTIONS):
                took, found = seconds(ask, a, text, reply.chat_id)
                assert bool(found) == (text in QUESTIONS)
                print(f"{name}, “{text}”: {took:.2f} s, {took / attaching:.2f} of attaching it")


if __name__ == "__main__":
    main(*sys.argv[1:])
