"""Has the model write a reply, and saves it as it grows."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.memory_requests import Outcome
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.snapshots import Snapshots
from inglenook.engine.interface import Generation, Piece, Priority, PromptTooLong, Request
from inglenook.memory.guards.false_claims import ClaimGuard
from inglenook.memory.guards.signing import Signer
from inglenook.memory.guards.voice import Addresser
from inglenook.memory.prompt.assembler import MessageTooLong, Outgoing, Prompt
from inglenook.memory.recall import Answer
from inglenook.memory.relevant_facts.choosing import RelevantFacts
from inglenook.memory.text.prose import clip
from inglenook.vault.records import Fact, Message, MessageStatus, PromptRecord
from inglenook.vault.vault import Vault
from inglenook.work import Work

_SAVE_EVERY_SECONDS = 2.0
_ATTEMPTS = 4


@dataclass(frozen=True)
class Reply:
    """`message` is None if it was stopped before its first word. `choices` are what an unclear "forget" may mean."""

    chat_id: int
    message: Message | None
    prompt_tokens: int = 0
    reused_tokens: int = 0
    notices: tuple[Notice, ...] = ()
    choices: tuple[Fact, ...] = ()

    @property
    def text(self) -> str:
        return self.message.text if self.message else ""


@dataclass(frozen=True)
class Options:
    """How to write a reply. `on_sent` gets the user's message once it is safely stored."""

    max_tokens: int | None = None
    temperature: float | None = None
    on_sent: Callable[[Message], None] | None = None
    on_piece: Callable[[Piece], None] | None = None


def chat_request(vault: Vault, snapshots: Snapshots | None, prompt: Prompt, chat_id: int | None) -> Request:
    """Only a chat that has outgrown its window may be shifted. Any other is always cached exactly."""
    # Each project has a slot for its next chat, so that its memory is still cached when the user comes back.
    new = f"new in {prompt.scope.project_id}" if prompt.scope.project_id else "new"
    return Request(
        prompt.turns,
        f"chat:{chat_id or new}",
        Priority.CHAT,
        think=vault.settings.get().think,
        stable=prompt.stable,
        snapshot=snapshots.current(prompt.generation, prompt.scope.project_id) if snapshots else None,
        shift=prompt.overflowed,
    )


class ReplyWriter:
    """One reply to `asked`. A `continued` reply gives it its start and its reasoning, so it does not think."""

    def __init__(
        self,
        vaults: Vaults,
        events: Events,
        runtime: Runtime,
        router: ModelRouter,
        assemblers: Assemblers,
        asked: Message,
        options: Options,
        outcome: Outcome,
        continued: Message | None,
    ) -> None:
        self._vaults, self._events, self._runtime = vaults, events, runtime
        self._router, self._assemblers = router, assemblers
        self._vault = vaults.saved
        self._asked, self._options, self._outcome = asked, options, outcome
        self._home = self._vaults.home_of(asked.id)
        self._may_think = continued is None
        self._opening = self._lead = self._text = continued.text if continued else ""
        self._reasoning = self._old_reasoning = continued.reasoning if continued else ""
        self._old_working = continued.working if continued else ""
        self._spent = 0
        self._record = PromptRecord(0, {})
        self._generation = self._vault.counters.generation
        self._model_name = ""
        self._relevant = RelevantFacts()
        self._hazards: tuple[int, ...] = ()
        self._reply_id: int | None = None
        self._saved_at = 0.0

    def write(self, outgoing: Outgoing | None, work: Work, lead: str = "") -> Reply:
        """With nothing `outgoing`, the outcome of a request is the whole reply. The model goes on from `lead`."""
        if self._outcome.said:
            self._add(Piece("\n\n".join(self._outcome.said) + ("\n\n" if outgoing else "")))
        self._lead = self._opening or lead
        self._add(Piece("" if self._opening else lead))
        written = Generation("", "complete")
        try:
            if outgoing:
                written = self._generate(outgoing, work)
        except BaseException:
            self._save("interrupted")
            raise
        if not self._text and written.finish != "stopped":
            self._text = "…"
        self._save(written.finish, tokens_per_second=written.tokens_per_second)
        message = self._home.messages.find(self._reply_id or 0)
        notices, choices = tuple(self._outcome.notices), self._outcome.choices
        return Reply(self._asked.chat_id, message, written.prompt_tokens, written.reused_tokens, notices, choices)

    def _generate(self, outgoing: Outgoing, work: Work) -> Generation:
        vault = self._vault
        facts = [fact.text for fact in vault.facts.in_force(vault.projects.scope(outgoing.project_id))]
        is_known = not outgoing.temporary and "facts" not in vault.settings.get().layers_off
        signer = Signer(facts if is_known else (), outgoing.text)
        guard = ClaimGuard(saved=self._outcome.saved, forgot=self._outcome.forgot, facts=facts)
        voice = Addresser(outgoing.text)

        def on_piece(piece: Piece) -> None:
            self._add(piece if piece.reasoning else Piece(signer.feed(guard.feed(voice.feed(piece.text)))))

        try:
            return self._fit_and_generate(outgoing, on_piece, work)
        finally:
            self._add(Piece(signer.feed(guard.feed(voice.finish()) + guard.finish()) + signer.finish()))
            self._warn_of(self._relevant.hazards_after(self._text))

    def _fit_and_generate(self, outgoing: Outgoing, on_piece: Callable[[Piece], None], work: Work) -> Generation:
        model = self._router.model_for(outgoing.project_id)
        outgoing = replace(outgoing, margin=model.count(self._lead))
        refusals: list[PromptTooLong] = []
        while True:
            try:
                prompt = self._assemblers.for_model(model).assemble(outgoing)
            except MessageTooLong as error:
                raise refusals[-1] if refusals else error from None
            self._model_name = model.name
            self._begin(prompt)
            if prompt.answer and not self._lead and (ended := self._settle(prompt.answer, model.count)):
                return ended
            said = (self._text, self._reasoning)
            try:
                return model.engine.generate(self._request(prompt), on_piece, work)
            except PromptTooLong as error:
                # Counts outside the engine are estimates for some vocabularies; the engine has the last word.
                refusals.append(error)
                if len(refusals) == _ATTEMPTS or (self._text, self._reasoning) != said:
                    raise
                # A server's refusal may tell its true context size.
                limit, model = model.limit, self._router.model_for(outgoing.project_id)
                if model.limit >= limit:
                    outgoing = replace(
                        outgoing, margin=model.limit - prompt.reserve - prompt.tokens + error.excess + 32
                    )
            finally:
                # A prompt that was still on its way to the engine, say while the model loaded, escaped the clearing.
                if prompt.generation != self._vault.counters.generation:
                    self._runtime.clear_caches()

    def _begin(self, prompt: Prompt) -> None:
        self._record, self._generation = prompt.record, prompt.generation
        start = (prompt.record.window_start_id or self._asked.id) if prompt.overflowed else None
        self._home.chats.update(self._asked.chat_id, window_start_id=start)
        self._relevant = prompt.relevant
        self._warn_of(prompt.relevant.hazards)

    def _warn_of(self, hazards: Sequence[Fact]) -> None:
        # In a prompt, a fact's text may have gained a date.
        found = self._vault.facts.several([fact.id for fact in hazards if fact.id not in self._hazards])
        if found:
            self._hazards += tuple(fact.id for fact in found)
            notice = Notice("hazard", "Check this reply against", tuple(found), chat_id=self._asked.chat_id)
            self._outcome.notices.append(self._events.notify(notice))

    def _settle(self, answer: Answer, count: Callable[[str], int]) -> Generation | None:
        """Begin with what code has settled on. None if the model is to carry on from there."""
        if self._was_turned_down(answer):
            return None
        if answer.steps:
            working = Notice("working", f"{answer.text}\n\n{answer.steps}", chat_id=self._asked.chat_id)
            self._outcome.notices.append(self._events.notify(working))
        elif answer.whole:
            self._record = replace(self._record, recalled=())
        most, tokens = self._options.max_tokens, count(answer.text)
        if most and tokens >= most:
            self._add(Piece(clip(answer.text, most, count).removesuffix("…")))
            return Generation("", "length")
        self._lead, self._spent = answer.text, tokens
        self._add(Piece(answer.text))
        return Generation("", "complete") if answer.whole else None

    def _was_turned_down(self, answer: Answer) -> bool:
        """Code may have misread the message, and would say the same for ever. So Regenerate leaves it to the model."""
        messages = self._home.messages
        earlier = messages.several(messages.children(self._asked.chat_id).get(self._asked.id, []))
        return any(each.text.startswith(answer.text) and each.status == "complete" for each in earlier)

    def _request(self, prompt: Prompt) -> Request:
        temperature = self._options.temperature
        request = chat_request(self._vault, self._runtime.snapshots, prompt, self._asked.chat_id)
        room = prompt.reserve - prompt.thinking
        return replace(
            request,
            max_tokens=max(1, min(self._options.max_tokens or room, room) - self._spent),
            think=request.think and self._may_think,
            temperature=self._vault.settings.get().temperature if temperature is None else temperature,
            opening=self._lead,
        )

    def _add(self, piece: Piece) -> None:
        if not piece.text:
            return
        if piece.reasoning:
            self._reasoning += piece.text
        else:
            self._text += piece.text
        if self._options.on_piece:
            self._options.on_piece(piece)
        if time.monotonic() - self._saved_at > _SAVE_EVERY_SECONDS:
            self._save("interrupted")

    def _save(self, status: MessageStatus, **details: object) -> None:
        """Until it ends, a reply is stored as interrupted: that is what it will be if the app is killed."""
        messages = self._home.messages
        with self._home.db.transaction():
            asked = messages.find(self._asked.id)
            if not asked or (self._text, self._reasoning) == (self._opening, self._old_reasoning):
                return
            # A reply that was begun before a forgetting may repeat what was forgotten.
            withheld = asked.withheld or self._generation != self._vault.counters.generation
            values = {"status": status, "reasoning": self._reasoning.strip(), "model": self._model_name, **details}
            workings = (each.text for each in self._outcome.notices if each.kind == "working")
            values["working"] = next(workings, self._old_working)
            values |= {"withheld": True} if withheld else {}
            if self._reply_id:
                messages.update(self._reply_id, text=self._text.strip(), **values)
            else:
                self._reply_id = messages.add(asked.chat_id, asked.id, "assistant", self._text.strip(), **values).id
            shown = dict.fromkeys([*self._record.fact_ids, *(fact.id for fact in self._outcome.listed)])
            choices = tuple(fact.id for fact in self._outcome.choices)
            record = replace(self._record, fact_ids=tuple(shown), choices=choices, hazards=self._hazards)
            messages.record_prompt(self._reply_id, record)
        self._saved_at = time.monotonic()


NewReplyWriter = Callable[[Message, Options, Outcome, Message | None], ReplyWriter]
"""`ReplyWriter`, given all but what differs from one reply to the next."""
