"""Peak memory of `backup` and `restore`: python -m tests.benchmarks.backup [MESSAGES] (not on Windows)"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PASSPHRASE = "benchmark"
MESSAGES_A_CHAT = 40


def fill(messages):
    from inglenook.assistant import Profile

    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlucmfwyp", k=chance.randint(2, 9))) for _ in range(20_000)]
    with Profile().create(PASSPHRASE)[0] as assistant:
        vault = assistant._parts.vault
        for _ in range(messages // MESSAGES_A_CHAT):
            with vault.db.transaction():
                chat = vault.chats.create()
                vault.db.run_many(
                    "INSERT INTO messages (chat_id, uid, role, created, text) VALUES (?, ?, 'user', ?, ?)",
                    [(chat.id, n, chat.started, " ".join(chance.choices(words, k=90))) for n in range(MESSAGES_A_CHAT)],
                )


def measure(home, *arguments):
    """In a child of this small process, whose own peak would otherwise be counted."""
    started = time.monotonic()
    environment = os.environ | {"INGLENOOK_HOME": str(home), "INGLENOOK_PASSPHRASE": PASSPHRASE}
    child = subprocess.Popen([sys.executable, "-m", *map(str, arguments)], env=environment, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    processor = usage.ru_utime + usage.ru_stime
    print(f"{arguments[1]}: {peak:.0f} MB, {processor:.1f} s of processor time, {time.monotonic() - started:.1f} s")


def main(messages="200000"):
    with tempfile.TemporaryDirectory() as folder:
        old, new, path = (Path(folder, name) for name in ("old", "new", "copy.inglenook"))
        measure(old, "tests.benchmarks.backup", "--fill", messages)
        measure(old, "inglenook", "backup", path)
        print(f"The backup is {path.stat().st_size / 2**20:.0f} MB.")
        measure(new, "inglenook", "restore", path)
        measure(old, "inglenook", "chats", "delete", 1)
        measure(old, "inglenook", "restore", path)


if __name__ == "__main__":
    fill(int(sys.argv[2])) if "--fill" in sys.argv else main(*sys.argv[1:])
