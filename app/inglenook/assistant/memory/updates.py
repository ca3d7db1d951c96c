"""Forgetting, and saying what it did."""

from collections.abc import Iterable

from inglenook.assistant.common.events import Notice
from inglenook.assistant.common.text import counted
from inglenook.assistant.core import Core
from inglenook.errors import InglenookError
from inglenook.memory.forgetting.filter import Filter
from inglenook.memory.forgetting.forgetter import Forgotten
from inglenook.memory.forgetting.mentions import Mention, chats_of
from inglenook.memory.forgetting.nearby import near_in_meaning
from inglenook.memory.forgetting.planning import Plan
from inglenook.work import Work

# Long enough to read a review through.
_UNDO_SECONDS = 600


class Forgetting:
    """What one forgetting did: the `facts` that went, the parts of them that were `kept`, and the `mentions` hidden.

    It lives in memory only, since the vault holds no text of it.
    """

    def __init__(self, core: Core, plan: Plan, done: Forgotten) -> None:
        self._core, self._statements, self._done = core, plan.statements, done
        self._undone = False
        self.facts = tuple(fact for fact, _ in done.facts)
        self.kept = tuple(done.kept)
        self.mentions = tuple(plan.mentions)

    @property
    def summary(self) -> str:
        """Such as "Forgot 2 memories and hid 14 mentions in 9 chats"."""
        forgot = f"Forgot {counted(len(self.facts), 'memory', 'memories')}"
        if not self.mentions:
            return forgot
        where = f"{counted(len(self.mentions), 'mention')} in {counted(chats_of(self.mentions), 'chat')}"
        return f"{forgot} and hid {where}" if self.facts else f"Hid {where}"

    def near(self, work: Work | None = None) -> list[Mention]:
        """Passages that are not hidden and may say the same in other words, nearest first."""
        vault = self._core.vault
        return near_in_meaning(vault, self._core.recall_in(vault), self._statements, self.mentions, work or Work())

    def hide(self, passages: Iterable[Mention]) -> None:
        """Hide these too. Undo takes them back with the rest."""
        if self._undone:
            raise InglenookError("That forgetting was undone, so nothing more was hidden. Forget it again first.")
        forgetter = self._core.forgetter
        plan = forgetter.plan.hiding(list(passages))
        forgetter.carry_out(plan, self._done)
        self.mentions += tuple(plan.mentions)
        self._core.forgot()

    def _undo(self) -> None:
        _restore(self._core, self._done)
        self._undone = True


def forget(core: Core, plan: Plan) -> Notice:
    forgetting = Forgetting(core, plan, core.forgetter.carry_out(plan))
    core.forgot()
    text, settings = forgetting.summary, core.vault.settings.get()
    # These are the user's own writing, which only they should change.
    written = "\n".join([settings.about_user, settings.instructions, settings.traits_line or ""])
    sieve = Filter.of_terms(plan.terms)
    if sieve.terms_held(written):
        text += ". Your custom instructions or line of interests may still say it: change them in Settings"
    if names := [f"“{each.name}”" for each in core.vault.projects.listed() if sieve.terms_held(each.instructions)]:
        text += f". The instructions of {', '.join(names)} may still say it: change them in the project"
    undo = core.undo.offer(forgetting._undo, seconds=_UNDO_SECONDS)
    return core.notify(Notice("forgotten", text, forgetting.facts, undo, forgetting=forgetting))


def announce_taken_back(core: Core, forgotten: Forgotten, text: str) -> Notice:
    core.forgot()
    undo = core.undo.offer(lambda: _restore(core, forgotten))
    return core.notify(Notice("forgotten", text, tuple(fact for fact, _ in forgotten.facts), undo))


def _restore(core: Core, forgotten: Forgotten) -> None:
    core.forgetter.restore(forgotten)
    core.forgot()
