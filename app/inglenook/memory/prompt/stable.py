"""The first five layers, which stay frozen within a chat so that the model's cache of them holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.budgets import Budgets
from inglenook.memory.prompt.layers.facts import FactsLayer, facts_layer
from inglenook.memory.prompt.layers.instructions import instructions_layer
from inglenook.memory.prompt.layers.reminder import reminder
from inglenook.memory.prompt.layers.session import SessionField, session_layer
from inglenook.memory.prompt.layers.summaries import recent_summaries, traits_line
from inglenook.memory.prompt.layers.summary_layout import MOST_CHATS, Layout, SummariesLayer, summaries_layer
from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import Count, clip
from inglenook.vault.records import Fact
from inglenook.vault.scope import GENERAL, Scope
from inglenook.vault.settings import Settings
from inglenook.vault.vault import Vault

SWITCHABLE_LAYERS = ("instructions", "facts", "summaries", "session", "recap", "window", "recall")
_CHATS_KEPT = 16
_SETTINGS_SHOWN = {"about_user", "instructions", "traits_line", "layers_off", "session_fields_off"}


@dataclass(frozen=True)
class Stable:
    """`basis` is everything whose change must reach the very next message; `known` the facts there were then."""

    texts: dict[str, str]
    facts: FactsLayer
    summaries: SummariesLayer
    known: frozenset[int]
    basis: object


class StableLayers:
    def __init__(
        self, vault: Vault, budgets: Budgets, count: Count, session: Callable[[Settings, bool], list[SessionField]]
    ) -> None:
        self._vault, self._budgets, self._count, self._session = vault, budgets, count, session
        self._frozen: dict[int, Stable] = {}
        self._layouts: dict[Scope, tuple[int, Layout]] = {}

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
        basis = (self._vault.counters.revision, scope, off, settings.model_dump(include=_SETTINGS_SHOWN))
        stable = self._frozen.get(chat_id or 0)
        if not stable or stable.basis != basis or not self._holds(stable, facts, now, parent_id):
            generation = self._vault.counters.generation
            stable = self._build(settings, off, facts, now, scope, basis, (chat_id, parent_id))
            if "summaries" not in off:
                self._layouts[scope] = generation, stable.summaries.layout
        if chat_id:
            others = [item for item in self._frozen.copy().items() if item[0] != chat_id]
            self._frozen = dict([*others[-_CHATS_KEPT:], (chat_id, stable)])
        return stable

    def for_snapshot(self, settings: Settings, facts: Sequence[Fact], now: float, idle: bool) -> Stable:
        """A new chat's. When `idle`, old summaries may go to make room, but no chat sees that before `keep`."""
        return self._build(settings, settings.layers_off, facts, now, GENERAL, None, idle=idle)

    def keep(self, layout: Layout) -> None:
        """The snapshot has this layout, so new chats are to start from it, in the next process too."""
        self._vault.digests.save_layout(layout)
        self._layouts[GENERAL] = self._vault.counters.generation, layout

    def thaw(self, chat_id: int | None = None) -> None:
        """One chat's layers, or by default every chat's, are built anew for the next prompt."""
        self._frozen = {key: kept for key, kept in self._frozen.copy().items() if chat_id and key != chat_id}

    def _layout(self, scope: Scope) -> Layout:
        """After a forgetting everything is read again, so it is laid out afresh."""
        generation, layout = self._layouts.get(scope, (None, {}))
        if generation == self._vault.counters.generation:
            return layout
        return self._vault.digests.layout() if scope == GENERAL else {}

    def _holds(self, stable: Stable, facts: Sequence[Fact], now: float, parent_id: int | None) -> bool:
        """Its facts are unchanged, and the new ones are few enough to ride with the message."""
        if tip_id := stable.summaries.own_tip:
            # The chat's own line must not tell of turns that an edit or a new answer leaves behind.
            tip = self._vault.messages.find(tip_id)
            if not (tip and tip.on_branch and tip_id <= (parent_id or 0)):
                return False
        texts = {fact.id: fact.text for fact in facts}
        new = [fact for fact in facts if fact.id not in stable.known]
        riding = reminder(new, self._budgets.new_facts // 2, self._count, now)
        return len(riding.shown) == len(new) and all(texts.get(fact.id) == fact.text for fact in stable.facts.shown)

    def _build(
        self,
        settings: Settings,
        off: frozenset[str],
        facts: Sequence[Fact],
        now: float,
        scope: Scope,
        basis: object,
        own: tuple[int | None, int | None] = (None, None),
        idle: bool = False,
    ) -> Stable:
        budgets, count = self._budgets, self._count
        saved = facts_layer(facts, budgets.facts, count, now)
        summaries = SummariesLayer()
        if "summaries" not in off:
            # One more shows that the layer is full, and another stands in for the chat's own.
            recent = recent_summaries(self._vault, scope=scope, most=MOST_CHATS + 2)
            traits, layout = traits_line(self._vault, settings, scope), self._layout(scope)
            summaries = summaries_layer(recent, traits, budgets.summaries, count, now, layout, own, idle)
        texts = {
            "system": clip(say("system"), budgets.system, count),
            "instructions": instructions_layer(
                settings, budgets.instructions, count, self._vault.projects.find(scope.project_id)
            ),
            "facts": saved.text,
            "summaries": summaries.text,
            "session": session_layer(
                self._session(settings, "usage" not in off and not scope.sealed), budgets.session, count
            ),
        }
        texts = {name: "" if name in off else text for name, text in texts.items()}
        return Stable(texts, saved, summaries, frozenset(fact.id for fact in facts), basis)
