"""What one forgetting did, for the user to review. A `Notice` carries it."""

from collections.abc import Callable, Iterable

from inglenook.assistant.common.vaults import Vaults
from inglenook.errors import InglenookError
from inglenook.memory.forgetting.forgetter import Forgetter, Forgotten
from inglenook.memory.forgetting.mentions import Mention, chats_of
from inglenook.memory.forgetting.paraphrases import near_in_meaning
from inglenook.memory.forgetting.planning import Plan
from inglenook.plurals import counted
from inglenook.work import Work


class Forgetting:
    """What one forgetting did: the `facts` that went, the parts of them that were `kept`, and the `mentions` hidden.

    It lives in memory only, since the vault holds no text of it.
    """

    def __init__(
        self, vaults: Vaults, forgetter: Forgetter, scrub: Callable[[], None], plan: Plan, done: Forgotten
    ) -> None:
        self._vaults, self._forgetter = vaults, forgetter
        self._scrub, self._statements, self._done = scrub, plan.statements, done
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
        vault = self._vaults.saved
        return near_in_meaning(vault, self._vaults.recall_in(vault), self._statements, self.mentions, work or Work())

    def hide(self, passages: Iterable[Mention]) -> None:
        """Hide these too. Undo takes them back with the rest."""
        if self._undone:
            raise InglenookError("That forgetting was undone, so nothing more was hidden. Forget it again first.")
        plan = self._forgetter.plan.hiding(list(passages))
        self._forgetter.carry_out(plan, self._done)
        self.mentions += tuple(plan.mentions)
        self._scrub()

    def _undo(self) -> None:
        self._forgetter.restore(self._done)
        self._scrub()
        self._undone = True
