"""Requests to remember, forget or list: reading them, finding what they mean, and answering them truthfully."""

from inglenook.memory.commands import replies
from inglenook.memory.commands.claims import ClaimGuard
from inglenook.memory.commands.command import Command
from inglenook.memory.commands.matching import Match, match_facts
from inglenook.memory.commands.parsing import parse
from inglenook.memory.commands.picking import pick
from inglenook.memory.commands.questions import hint_for

__all__ = ["ClaimGuard", "Command", "Match", "hint_for", "match_facts", "parse", "pick", "replies"]
