"""A line for each of the most recent chats, made from the user's messages only."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from inglenook.memory.forgetting.filter import Filter, filter_of, readable_threads
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import in_first_person, sentences, shorten
from inglenook.vault.records import Chat, Message, Thread, Writer
from inglenook.vault.scope import GENERAL, Scope
from inglenook.vault.settings import Settings
from inglenook.vault.vault import Vault

RECENT_CHATS = 15
UNTITLED = "New chat"

_OPENING_CHARACTERS = 160
_TITLE_CHARACTERS = 48
_MOST_TOPICS = 5
# Anything longer is likely to be pasted, and its "I" someone else.
_LONGEST_TYPED = 600
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class Summary:
    """What is remembered of one chat. `news` is what the user has said of themselves that is not yet learned."""

    chat_id: int
    when: float
    title: str
    text: str
    written_by: Writer
    pinned: bool = False
    threads: tuple[Thread, ...] = ()
    news: str = ""
    has_transcript: bool = True
    tip_id: int | None = None


def opening_title(text: str) -> str:
    first = sentences(mask_secrets(text[:_LONGEST_TYPED]))
    return shorten(" ".join(first[:2]), _TITLE_CHARACTERS) or UNTITLED


def opening_words(messages: Sequence[Message]) -> str:
    words = ""
    for message in messages:
        words = " ".join([words, *_safe_sentences(message.text)]).strip()
        if len(words) > _OPENING_CHARACTERS // 4:
            break
    return shorten(words, _OPENING_CHARACTERS)


def summaries_of(vault: Vault, chats: Sequence[Chat]) -> list[Summary]:
    threads, sieve = readable_threads(vault), filter_of(vault)
    found = (_summary(vault, sieve, chat, tuple(each for each in threads if each.chat_id == chat.id)) for chat in chats)
    return [summary for summary in found if summary.text or summary.news]


def recent_summaries(
    vault: Vault, other_than: int | None = None, scope: Scope = GENERAL, most: int = RECENT_CHATS
) -> list[Summary]:
    """Newest first."""
    # A few spare, for chats of which nothing may be said.
    chats = [chat for chat in vault.chats.memorable(most + 6, scope=scope) if chat.id != other_than]
    return summaries_of(vault, chats)[:most]


def traits_line(vault: Vault, settings: Settings, scope: Scope = GENERAL) -> str:
    """The topics that recur in chats, or the user's own wording of the line."""
    if settings.traits_line is not None and not scope.sealed:
        return settings.traits_line.strip()
    sieve, topics = (
        filter_of(vault),
        [trait.value for trait in vault.digests.recurring_traits(scope=scope) if trait.kind == "topic"],
    )
    return ", ".join([topic for topic in topics if not sieve.terms_held(topic)][:_MOST_TOPICS])


def summary_line(summary: Summary, now: float) -> str:
    if summary.written_by == "opening":
        parts = [say("summaries", "quoted", text=f"{summary.news} {summary.text}".strip())]
    else:
        parts = [say("summaries", "quoted", text=summary.news) if summary.news else "", summary.text]
    if summary.threads:
        parts.append(say("summaries", "threads", text="; ".join(thread.text for thread in summary.threads)))
    text = " ".join(" ".join(parts).split())
    title = " ".join(mask_secrets(summary.title).split()).rstrip("….")
    if title != UNTITLED and title.lower() not in text.lower() and not sensitive_topic(title):
        text = say("summaries", "titled", title=shorten(title, _TITLE_CHARACTERS), text=text)
    day = datetime.fromtimestamp(max(summary.when, 86400))
    year = "" if day.year == datetime.fromtimestamp(now).year else f" {day.year}"
    return say("summaries", "line", date=f"{day.day} {_MONTHS[day.month - 1]}{year}", text=text)


def _summary(vault: Vault, sieve: Filter, chat: Chat, threads: tuple[Thread, ...]) -> Summary:
    stored, digest = vault.messages.memorable(chat.id), vault.digests.find(chat.id)
    messages = sieve.messages(stored)
    # A digest may tell of a branch that the user has since left.
    if digest and digest.written_by != "user" and set(vault.digests.sources(chat.id)) - {each.id for each in messages}:
        digest = None
    text, title = sieve.about(chat, digest.summary) if digest else opening_words(messages), chat.title
    # A title that may tell of hidden words keeps its place in the sidebar, but not here.
    is_sure = (
        chat.titled_by == "user" or chat.transcript_gone or (chat.titled_by == "model" and digest and digest.title)
    )
    if not is_sure and (messages != stored or vault.messages.any_hidden(chat.id)):
        title = opening_title(next((each.text for each in messages if each.text), ""))
    return Summary(
        chat_id=chat.id,
        when=chat.updated,
        title=sieve.about(chat, title) or UNTITLED,
        text=text,
        written_by=digest.written_by if digest else "opening",
        pinned=bool(digest and digest.pinned),
        threads=threads,
        news=_news(messages, text),
        has_transcript=not chat.transcript_gone,
        tip_id=chat.tip_id,
    )


def _news(messages: Sequence[Message], already_said: str) -> str:
    unread = [each for each in messages if not each.learned and each.import_id is None]
    # Each is quoted from its start, so that the words which hand over a pasted text stay with it.
    typed = [" ".join(_safe_sentences(each.text)) for each in unread[-20:] if len(each.text) <= _LONGEST_TYPED]
    about_them = [text for text in typed if in_first_person(text) and text not in already_said]
    statements = sorted(about_them, key=lambda text: "?" not in text)
    return " ".join(shorten(text, 2 * _OPENING_CHARACTERS) for text in reversed(statements[-3:]))


def _safe_sentences(text: str) -> list[str]:
    return [part for part in sentences(mask_secrets(text[:_LONGEST_TYPED])) if not sensitive_topic(part)]
