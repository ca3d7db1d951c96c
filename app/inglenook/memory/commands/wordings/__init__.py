"""How people ask for something to be remembered or forgotten, one module a language."""

from inglenook.memory.commands.wordings.english import ENGLISH
from inglenook.memory.commands.wordings.french import FRENCH
from inglenook.memory.commands.wordings.german import GERMAN
from inglenook.memory.commands.wordings.spanish import SPANISH

WORDINGS = (ENGLISH, GERMAN, FRENCH, SPANISH)
