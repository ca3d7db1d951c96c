"""Setup's child processes. Each writes to a log, and its progress is read from there."""

import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bootstrap.console import SetupError, StatusLine, say

_TAIL_LINES = 12


@dataclass
class Job:
    process: "subprocess.Popen[bytes]"
    log: Path
    describe: Callable[[str], str]

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")


class Jobs:
    """Jobs run side by side. Leaving the `with` block stops any that are still running."""

    def __init__(self, logs: Path) -> None:
        self._logs = logs
        self._jobs: list[Job] = []
        self._status = StatusLine()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._status.clear()
        for job in self._jobs:
            job.process.terminate()
            job.process.wait()

    def start(
        self,
        name: str,
        command: Sequence[str | Path],
        describe: Callable[[str], str],
        variables: Mapping[str, str] | None = None,
    ) -> Job:
        """`describe` turns the output so far into a few words of progress."""
        self._logs.mkdir(parents=True, exist_ok=True)
        log = self._logs / f"{name}.log"
        environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **(variables or {})}
        with log.open("wb") as output:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment)
        self._jobs.append(Job(process, log, describe))
        return self._jobs[-1]

    def succeeds(self, job: Job) -> bool:
        """Wait for one job, showing the progress of all."""
        while True:
            try:
                code = job.process.wait(timeout=0.5)
            except subprocess.TimeoutExpired:
                running = [each for each in self._jobs if each.process.poll() is None]
                self._status.show(" | ".join(each.describe(each.output()) for each in running))
            else:
                self._status.clear()
                return code == 0

    def require(self, job: Job, cause: str, remedy: str) -> None:
        if not self.succeeds(job):
            for line in job.output().splitlines()[-_TAIL_LINES:]:
                say(f"  | {line[:200]}")
            raise SetupError(f"{cause} {remedy} Then run the same command again. The full log is {job.log}")


def last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]
