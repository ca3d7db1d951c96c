"""Notices that a chat is a game or a role, where "I" and "today" are not the real ones."""

from inglenook.memory.text.folding import straightened
from inglenook.memory.text.patterns import any_word

_BEGINS_A_GAME = any_word(
    r"pretend|role.?play\w*|act as|in character|(?:let'?s|(?:can|shall) we) (?:play|imagine)|(?:dungeon|game) ?master"
    r"|text adventure|story (?:about|with|where) (?:me|I)"
)


def is_make_believe(text: str) -> bool:
    return _BEGINS_A_GAME.found_in(straightened(text))
