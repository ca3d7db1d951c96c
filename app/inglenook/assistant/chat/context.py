"""Shows what the model is given: for a message not yet sent, and for a past reply."""

from dataclasses import dataclass, replace

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.sources import Source, sources_of
from inglenook.assistant.chat.tool_use import ToolUse
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.memory.forgetting.filter import Place, filter_of
from inglenook.memory.prompt.assembler import Layer, Outgoing, Prompt
from inglenook.memory.prompt.layers.instructions import instructions_layer
from inglenook.memory.prompt.layers.recap import readable_recap
from inglenook.memory.prompt.layers.summaries import Summary, summaries_of
from inglenook.memory.prompt.wording import say
from inglenook.vault.records import Fact, Message
from inglenook.work import Work


@dataclass(frozen=True)
class Context:
    """A whole prompt. `limit` is the context size, of which `reserve` is kept for the reply."""

    prompt: str
    tokens: int
    limit: int
    reserve: int
    layers: tuple[Layer, ...]


@dataclass(frozen=True)
class Given:
    """What a reply was given. Token counts are as they were; texts are as they are now, less what was forgotten.

    Session metadata is never kept, so that layer has a count and no text. A reply that needed no model has no layers.
    """

    limit: int
    layers: tuple[Layer, ...]
    facts: tuple[Fact, ...]
    forgotten_facts: int
    summaries: tuple[Summary, ...]
    recalled: tuple[Source, ...]


class ContextViewer:
    def __init__(self, vaults: Vaults, router: ModelRouter, assemblers: Assemblers, tools: ToolUse) -> None:
        self._vaults, self._router, self._assemblers = vaults, router, assemblers
        self._tools = tools

    def context_for(self, outgoing: Outgoing, recall: bool) -> Context:
        if recall and (working := self._tools.working_for(outgoing, None, Work())):
            outgoing = self._tools.with_working(outgoing, working)
        model = self._router.model_for(outgoing.project_id)
        prompt = self._assemblers.for_model(model).assemble(outgoing, recall)
        text = model.render(prompt.turns)
        layers = [
            replace(each, text=_window(prompt, text)) if each.name == "window" else each for each in prompt.layers
        ]
        return Context(text, prompt.tokens, model.limit, prompt.reserve, tuple(layers))

    def given_to(self, reply_id: int) -> Given | None:
        """None for a reply that was imported, or is older than a memory wipe."""
        home, vault = self._vaults.home_of(reply_id), self._vaults.saved
        reply, record = home.messages.get(reply_id), home.messages.prompt(reply_id)
        if not record:
            return None
        facts = vault.facts.several(record.fact_ids)
        chats = [chat for chat in map(vault.chats.find, record.summary_chat_ids) if chat and not chat.do_not_remember]
        summaries, recalled = summaries_of(vault, chats), sources_of(self._vaults, record.recalled)
        path = home.messages.several(home.messages.path_to(reply.chat_id, reply.parent_id))
        *earlier, asked = filter_of(home).messages(path or [reply])
        window = [each for each in earlier if each.id >= (record.window_start_id or asked.id)]
        worked = filter_of(home).text(reply.working.partition("\n\n")[0], "assistant", Place.of(reply))
        recap = readable_recap(home, home.digests.recap(reply.chat_id))
        project = vault.projects.find(home.projects.of_chat(reply.chat_id))
        texts = {
            "system": say("system"),
            "instructions": instructions_layer(vault.settings.get(), 1, lambda text: 0, project),
            "facts": "\n".join(fact.text for fact in facts),
            "summaries": "\n".join(f"{summary.title}: {summary.text}" for summary in summaries),
            "recap": recap.text if recap and recap.through_id < asked.id else "",
            "window": _dialogue(window),
            "recall": "\n".join(f"{source.title}: {source.excerpt}".rstrip(": ") for source in recalled),
            "message": f"{worked}\n\n{asked.text}".strip() if asked.text else "",
        }
        layers = tuple(
            Layer(name, tokens, texts.get(name, "") if tokens else "") for name, tokens in record.tokens.items()
        )
        return Given(record.limit, layers, tuple(facts), len(record.fact_ids) - len(facts), tuple(summaries), recalled)


def _dialogue(messages: list[Message]) -> str:
    speakers = {"user": "You", "assistant": "Inglenook"}
    return "\n\n".join(f"{speakers[each.role]}: {each.text}" for each in messages if each.text)


def _window(prompt: Prompt, rendered: str) -> str:
    """The stretch of the rendered prompt from the window's first turn to its last."""
    spans, at = [], 0
    for turn in prompt.turns[:-1]:
        if (found := rendered.find(turn.text, at)) >= 0:
            at = found + len(turn.text)
            spans += [(found, at)] if turn.role != "system" else []
    return rendered[spans[0][0] : spans[-1][1]] if spans else ""
