"""Changes to what is remembered that the user is told of, and can undo."""

from collections.abc import Sequence

from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.forgetting import Forgetting
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.memory.facts import doubts
from inglenook.memory.facts.saving import Saved, revive_replaced
from inglenook.memory.forgetting.filter import Filter
from inglenook.memory.forgetting.forgetter import Forgetter, Forgotten
from inglenook.memory.forgetting.planning import Plan
from inglenook.vault.records import Doubt

# Long enough to read a review through.
_UNDO_FORGET_SECONDS = 600
# Undoing a save reveals nothing that was deleted, so it may be offered for as long as its notice is likely to show.
_UNDO_SAVE_SECONDS = 3600


class MemoryUpdates:
    def __init__(
        self, vaults: Vaults, events: Events, forgetter: Forgetter, scrubber: Scrubber, undo: UndoOffers
    ) -> None:
        self._vaults, self._events, self._forgetter = vaults, events, forgetter
        self._scrubber, self._undo = scrubber, undo
        self._vault = vaults.saved

    def announce_saved(self, saved: Sequence[Saved], doubted: Sequence[int], chat_id: int | None) -> list[Notice]:
        """One notice for the facts now in use, one for those that wait for approval, and one for each question."""
        self._events.changed("facts")
        new = [each.fact for each in saved if each.outcome in ("added", "replaced")]
        replaced = tuple(old for each in saved for old in each.replaced if old.status == "active")
        notices = []
        if active := tuple(fact for fact in new if fact.status == "active"):

            def undo() -> None:
                added = [each.fact for each in saved if each.fact in active and not each.was_active]
                # Left readable, "Remember that…" would still tell the next chat through its summary.
                asked = [
                    source for fact in added if fact.origin == "asked" for source in self._vault.facts.sources(fact.id)
                ]
                with self._vault.db.transaction():
                    for each in saved:
                        revive_replaced(self._vault, each)
                    self._forgetter.take_back(added, said=[source.message_id for source in asked if source.message_id])
                self._scrubber.after_deletion()

            offer = self._undo.offer(undo, None, _UNDO_SAVE_SECONDS)
            notices.append(Notice("saved", "Memory updated", active, offer, chat_id, replaced))
        if proposed := tuple(fact for fact in new if fact.status == "proposed"):
            notices.append(Notice("proposed", "Waiting for your approval", proposed, None, chat_id))
        asked = [each.fact for each in self._vault.doubts.listed() if each.fact.id in doubted] if doubted else []
        notices += [Notice("doubt", "Is this still true?", (fact,), None, chat_id) for fact in asked]
        return [self._events.notify(notice) for notice in notices]

    def end(self, doubt: Doubt) -> Notice:
        """The fact in doubt is no longer true, and becomes history."""

        def undo() -> None:
            doubts.reopen(self._vault, doubt)
            self._events.changed("facts")

        doubts.end(self._vault, doubt)
        self._events.changed("facts")
        offer = self._undo.offer(undo, None, _UNDO_SAVE_SECONDS)
        return self._events.notify(Notice("ended", "No longer true", (doubt.fact,), offer, doubt.chat_id))

    def forget(self, plan: Plan) -> Notice:
        done = self._forgetter.carry_out(plan)
        forgetting = Forgetting(self._vaults, self._forgetter, self._scrubber.after_deletion, plan, done)
        self._scrubber.after_deletion()
        text, settings = forgetting.summary, self._vault.settings.get()
        # These are the user's own writing, which only they should change.
        written = "\n".join([settings.about_user, settings.instructions, settings.traits_line or ""])
        sieve = Filter.of_terms(plan.terms)
        if sieve.terms_held(written):
            text += ". Your custom instructions or line of interests may still say it: change them in Settings"
        if names := [f"“{each.name}”" for each in self._vault.projects.listed() if sieve.terms_held(each.instructions)]:
            text += f". The instructions of {', '.join(names)} may still say it: change them in the project"
        undo = self._undo.offer(forgetting._undo, seconds=_UNDO_FORGET_SECONDS)
        return self._events.notify(Notice("forgotten", text, forgetting.facts, undo, forgetting=forgetting))

    def announce_taken_back(self, forgotten: Forgotten, text: str) -> Notice:
        self._scrubber.after_deletion()
        undo = self._undo.offer(lambda: self._restore(forgotten))
        return self._events.notify(Notice("forgotten", text, tuple(fact for fact, _ in forgotten.facts), undo))

    def _restore(self, forgotten: Forgotten) -> None:
        self._forgetter.restore(forgotten)
        self._scrubber.after_deletion()
