"""The first five layers, which stay frozen within a chat so that the model's cache of them holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from inglenook.memory.prompt.budgets import Budgets
from inglenook.memory.prompt.layers.facts import FactsLayer, facts_layer
from inglenook.memory.prompt.layers.instructions import instructions_layer
from inglenook.memory.prompt.layers.reminder import reminder
from inglenook.memory.prompt.layers.session import SessionField, session_layer
from inglenook.memory.prompt.layers.summaries import recent_summaries, traits_line
from inglenook.memory.prompt.layers.summary_layout import MOST_CHATS, SummariesLayer, summaries_layer
from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import Count, clip
from inglenook.vault.records import Fact
from inglenook.vault.scope import GENERAL, Scope
from inglenook.vault.settings import Settings
from inglenook.vault.snapshot_layouts import Layout
from inglenook.vault.vault import Vault

SWITCHABLE_LAYERS = ("instructions", "facts", "summaries", "session", "recap", "window", "recall")
"""The layers that the setting `layers_off` may name."""
_CHATS_KEPT = 16
# Summaries of fewer tokens than this are read again so quickly that no fact need wait for their sake.
_WORTH_SPARING = 100
SETTINGS_SHOWN = {"about_user", "instructions", "traits_line", "layers_off", "session_fields_off"}


@dataclass(frozen=True)
class Stable:
    """`basis` is everything whose change must reach the very next message; `known` the facts there were then."""

    texts: dict[str, str]
    facts: FactsLayer
    summaries: SummariesLayer
    known: frozenset[int]
    basis: object

    @property
    def layout(self) -> Layout:
        return Layout(self.facts.order, self.summaries.layout)


class StableLayers:
    """`idle_time_comes` says whether the app stays open, so that costly changes to these layers can wait for it."""

    def __init__(
        self,
        vault: Vault,
        budgets: Budgets,
        count: Count,
        session: Callable[[Settings, bool], list[SessionField]],
        idle_time_comes: Callable[[], bool],
    ) -> None:
        self._vault, self._budgets, self._count, self._session = vault, budgets, count, session
        self._idle_time_comes = idle_time_comes
        self._frozen: dict[int, Stable] = {}
        self._layouts: dict[Scope, Layout] = {}

    def for_chat(
        self,
        chat_id: int | None,
        settings: Settings,
        off: frozenset[str],
        facts: Sequence[Fact],
        now: float,
        scope: Scope = GENERAL,
        parent_id: int | None = None,
    ) -> Stable:
        """`parent_id` is the message that the chat goes on from."""
        shown = settings.model_dump(include=SETTINGS_SHOWN)
        basis = (self._vault.counters.revision, scope, off, shown, date.fromtimestamp(now))
        stable = self._frozen.get(chat_id or 0)
        if not stable or stable.basis != basis or not self._holds(stable, facts, now, chat_id, parent_id):
            stable = self._build(settings, off, facts, now, scope, basis, (chat_id, parent_id))
            if off == settings.layers_off:
                self._layouts[scope] = stable.layout
        if chat_id:
            others = [item for item in self._frozen.copy().items() if item[0] != chat_id]
            self._frozen = dict([*others[-_CHATS_KEPT:], (chat_id, stable)])
        return stable

    def for_snapshot(self, settings: Settings, facts: Sequence[Fact], now: float, scope: Scope, tidy: bool) -> Stable:
        """A new chat's. To `tidy`, late facts join their layer and old summaries go; no chat sees it before `keep`."""
        return self._build(settings, settings.layers_off, facts, now, scope, None, tidy=tidy)

    def keep(self, layout: Layout, scope: Scope = GENERAL) -> None:
        """The snapshot has this layout, so new chats are to start from it, in the next process too."""
        self._vault.layouts.save(scope.project_id, layout)
        self._layouts[scope] = layout

    def thaw(self, chat_id: int | None = None) -> None:
        """One chat's layers, or by default every chat's, are built anew for the next prompt."""
        self._frozen = {key: kept for key, kept in self._frozen.copy().items() if chat_id and key != chat_id}

    def successors(self, stable: Stable, facts: Sequence[Fact]) -> list[Fact | None]:
        """For each fact that is shown and no longer in force, the one among `facts` that took its place."""
        in_force = {fact.id: fact for fact in facts}
        gone = (self._vault.facts.find(fact.id) for fact in stable.facts.shown if fact.id not in in_force)
        return [in_force.get(fact.superseded_by or 0) if fact else None for fact in gone]

    def _holds(
        self, stable: Stable, facts: Sequence[Fact], now: float, chat_id: int | None, parent_id: int | None
    ) -> bool:
        """Its facts are unchanged, and the new ones are few enough to ride with the message.

        One that this very chat has replaced may stay until the app is idle, since the chat itself tells of the change.
        """
        if tip_id := stable.summaries.own_tip:
            # The chat's own line must not tell of turns that an edit or a new answer leaves behind.
            tip = self._vault.messages.find(tip_id)
            if not (tip and tip.on_branch and tip_id <= (parent_id or 0)):
                return False
        successors = self.successors(stable, facts)
        told_here = all(fact and fact.chat_id == chat_id for fact in successors)
        if successors and not (told_here and self._may_wait(stable.summaries)):
            return False
        texts = {fact.id: fact.text for fact in facts}
        new = [fact for fact in facts if fact.id not in stable.known]
        riding = reminder(new, self._budgets.new_facts // 2, self._count, now)
        is_same = all(texts.get(fact.id, fact.text) == fact.text for fact in stable.facts.shown)
        return is_same and len(riding.shown) == len(new)

    def _may_wait(self, summaries: SummariesLayer) -> bool:
        return self._idle_time_comes() and self._count(summaries.text) >= _WORTH_SPARING

    def _build(
        self,
        settings: Settings,
        off: frozenset[str],
        facts: Sequence[Fact],
        now: float,
        scope: Scope,
        basis: object,
        own: tuple[int | None, int | None] = (None, None),
        tidy: bool = False,
    ) -> Stable:
        budgets, count = self._budgets, self._count
        layout = self._layouts.get(scope) or self._vault.layouts.get(scope.project_id)
        summaries = SummariesLayer()
        if "summaries" not in off:
            # One more shows that the layer is full, and another stands in for the chat's own.
            recent = recent_summaries(self._vault, scope=scope, most=MOST_CHATS + 2)
            traits = traits_line(self._vault, settings, scope)
            summaries = summaries_layer(recent, traits, budgets.summaries, count, now, layout.summaries, own, tidy)
        late_budget = budgets.new_facts if not tidy and self._may_wait(summaries) else 0
        saved = facts_layer(facts, budgets.facts, count, now, layout.facts, late_budget)
        texts = {
            "system": clip(say("system"), budgets.system, count),
            "instructions": instructions_layer(
                settings, budgets.instructions, count, self._vault.projects.find(scope.project_id)
            ),
            "facts": saved.text,
            "summaries": summaries.text,
            "late": saved.late,
            "session": session_layer(
                self._session(settings, "usage" not in off and not scope.sealed), budgets.session, count
            ),
        }
        texts = {name: "" if name in off else text for name, text in texts.items()}
        return Stable(texts, saved, summaries, frozenset(fact.id for fact in facts), basis)
