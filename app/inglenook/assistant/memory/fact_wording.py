"""How the window words a fact for its user, and what it saves when they type one."""

from inglenook.memory.reading.rewording.lines import as_fact, as_line

__all__ = ["as_fact", "as_line"]
