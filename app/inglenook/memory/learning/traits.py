"""Infers a chat's topics, the user's apparent skill, and the style of answer that they asked for."""

import re
from collections import Counter
from collections.abc import Sequence

from inglenook.memory.recall.terms import terms_of
from inglenook.vault.records import Trait, TraitKind

_MOST_TOPICS = 3
_SIGNS: dict[TraitKind, dict[str, str]] = {
    "skill": {
        "beginner": r"beginner|newbie|novice|new to|never (?:done|used|tried)|first time|eli5|like i['’]?m (?:five|5)"
        r"|just start(?:ed|ing)|anfänger\w*|débutante?|principiante",
        "expert": r"years of experience|in production|i['’]?m an? (?:expert|senior|professional)|be technical"
        r"|skip the basics|i know the basics",
        "intermediate": r"traceback|stack trace|i(?:['’]ve)? already tried|refactor|query plan|\w+_\w+\(|\w+\.\w+\(\w*",
    },
    "style": {
        "terse": r"brief(?:ly)?|concise(?:ly)?|short(?:er)? (?:answers?|version|repl\w+)|keep it short|too long|tl;?dr"
        r"|just the (?:code|answer|command)|no (?:explanations?|preamble)|kurz|brièvement|breve",
        "detailed": r"in (?:more |great )?(?:detail|depth)|thorough(?:ly)?|elaborate|ausführlich|en détail|en detalle",
        "step by step": r"step.by.step|walk me through|schritt für schritt|étape par étape|paso a paso",
        "with examples": r"(?:an|with|some|more) examples?",
    },
}
_EVERYDAY = """
    answer best better change could different does doing example explain find first following give going good great
    help hello hidden idea ideas just keep know last like little long look looking make many mean more much need next
    people please question quick really recommend right should show simple some something sorry start still suggest
    sure take tell text thank thanks thing things think time tips today tomorrow tonight trying used using want week
    well work works would write year years
"""


def traits_in(text: str, topics: Sequence[str] = ()) -> list[Trait]:
    """`topics` are the model's, where it wrote the digest. Otherwise they are the words that the user dwelt on."""
    named = list(dict.fromkeys(topic.lower() for topic in topics)) or _keywords(text)
    traits = [Trait("topic", topic, 1 / rank) for rank, topic in enumerate(named[:_MOST_TOPICS], 1)]
    for kind, signs in _SIGNS.items():
        found = (value for value, sign in signs.items() if re.search(rf"\b(?:{sign})\b", text, re.IGNORECASE))
        if value := next(found, None):
            traits.append(Trait(kind, value))
    return traits


def _keywords(text: str) -> list[str]:
    weights: Counter[str] = Counter()
    for found in re.finditer(r"(?<![\w'’])[^\W\d_]{4,24}(?![\w'’])", text):
        word = found[0].lower()
        is_name = found[0][0].isupper() and text[found.start() - 2 : found.start() - 1].isalpha()
        if terms_of(word) and word not in _EVERYDAY.split() and not word.endswith(("ly", "ed", "est")):
            weights[word] += 10 + 10 * is_name + len(word)
    return [word for word, _ in weights.most_common(_MOST_TOPICS)]
