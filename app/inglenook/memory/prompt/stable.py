"""The first five layers, which stay frozen within a chat so that the model's cache of them holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.budgets import Budgets
from inglenook.memory.prompt.layers.facts import FactsLayer, facts_layer
from inglenook.memory.prompt.layers.instructions import instructions_layer
from inglenook.memory.prompt.layers.reminder import reminder
from inglenook.memory.prompt.layers.session import SessionField, session_layer
from inglenook.memory.prompt.layers.summaries import recent_summaries, summaries_layer, traits_line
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
    summary_chat_ids: tuple[int, ...]
    known: frozenset[int]
    basis: object


class StableLayers:
    def __init__(
        self, vault: Vault, budgets: Budgets, count: Count, session: Callable[[Settings, bool], list[SessionField]]
    ) -> None:
        self._vault, self._budgets, self._count, self._session = vault, budgets, count, session
        self._frozen: dict[int, Stable] = {}

    def for_chat(
        self,
        chat_id: int | None,
        settings: Settings,
        off: frozenset[str],
        facts: Sequence[Fact],
        now: float,
        scope: Scope = GENERAL,
    ) -> Stable:
        basis = (self._vault.counters.revision, scope, off, settings.model_dump(include=_SETTINGS_SHOWN))
        stable = self._frozen.get(chat_id or 0)
        if not stable or stable.basis != basis or not self._holds(stable, facts, now):
            stable = self._build(chat_id, settings, off, facts, now, scope, basis)
        if chat_id:
            others = [item for item in self._frozen.copy().items() if item[0] != chat_id]
            self._frozen = dict([*others[-_CHATS_KEPT:], (chat_id, stable)])
        return stable

    def thaw(self, chat_id: int | None = None) -> None:
        """One chat's layers, or by default every chat's, are built anew for the next prompt."""
        self._frozen = {key: kept for key, kept in self._frozen.copy().items() if chat_id and key != chat_id}

    def _holds(self, stable: Stable, facts: Sequence[Fact], now: float) -> bool:
        """Its facts are unchanged, and the new ones are few enough to ride with the message."""
        texts = {fact.id: fact.text for fact in facts}
        new = [fact for fact in facts if fact.id not in stable.known]
        riding = reminder(new, self._budgets.new_facts // 2, self._count, now)
        return len(riding.shown) == len(new) and all(texts.get(fact.id) == fact.text for fact in stable.facts.shown)

    def _build(
        self,
        chat_id: int | None,
        settings: Settings,
        off: frozenset[str],
        facts: Sequence[Fact],
        now: float,
        scope: Scope,
        basis: object,
    ) -> Stable:
        budgets, count = self._budgets, self._count
        saved = facts_layer(facts, budgets.facts, count, now)
        summaries: tuple[str, tuple[int, ...]] = ("", ())
        if "summaries" not in off:
            recent, traits = recent_summaries(self._vault, chat_id, scope), traits_line(self._vault, settings, scope)
            summaries = summaries_layer(recent, traits, budgets.summaries, count, now)
        texts = {
            "system": clip(say("system"), budgets.system, count),
            "instructions": instructions_layer(
                settings, budgets.instructions, count, self._vault.projects.find(scope.project_id)
            ),
            "facts": saved.text,
            "summaries": summaries[0],
            "session": session_layer(
                self._session(settings, "usage" not in off and not scope.sealed), budgets.session, count
            ),
        }
        texts = {name: "" if name in off else text for name, text in texts.items()}
        return Stable(texts, saved, summaries[1], frozenset(fact.id for fact in facts), basis)
