"""The engine's scheduler, run step by step in this process."""

from itertools import count

from inglenook.engine import tasks
from inglenook.engine.interface import Piece, Priority, Request, Turn
from inglenook.engine.scheduler import Scheduler

ARCHITECTURES = ["llama", "gemma2", "mamba", "lfm2"]
SIZE = 512
OPTIONS = tuple("0123456789")


class Engine:
    def __init__(self, info, size=SIZE):
        self.messages = []
        self.numbers = count()
        self.scheduler = Scheduler(lambda number, message: self.messages.append((number, message)))
        self.run(tasks.LoadChatModel(info, size, use_gpu=False))

    def start(self, task, steps=0):
        self.scheduler.submit(number := next(self.numbers), task)
        for _ in range(steps):
            self.scheduler.step()
        return number

    def sent(self, number, kind):
        return [message for to, message in self.messages if to == number and isinstance(message, kind)]

    def finish(self, number):
        while not (done := self.sent(number, tasks.Done)):
            self.scheduler.step()
        if done[0].error:
            raise done[0].error
        return done[0].result

    def run(self, task):
        return self.finish(self.start(task))

    def read(self, request):
        """How many tokens were cached, and the odds of what comes next."""
        number = self.start(tasks.Choose(request, OPTIONS))
        odds = self.finish(number)
        return self.sent(number, tasks.PromptRead)[0].reused_tokens, odds

    def reused(self, request):
        return self.read(request)[0]

    def text(self, number):
        self.finish(number)
        return "".join(piece.text for piece in self.sent(number, Piece))


def ask(slot, *texts, **options):
    """In these models a character is a token, and a one-turn prompt has 19 more."""
    turns = [Turn("assistant" if index % 2 else "user", text) for index, text in enumerate(texts)]
    return Request(turns, slot, Priority.BACKGROUND if slot.startswith("learn") else Priority.CHAT, **options)
