"""An English statement in the first person, as one about "the user"."""

import re

from inglenook.memory.reading.rewording import verbs
from inglenook.memory.reading.rewording.grammar import JOINERS, SUBORDINATOR, agree, neighbour, tokens_of, verb_at
from inglenook.memory.text.folding import straightened

_CONTRACTIONS = {
    "i'm": "I am", "im": "I am", "i've": "I have", "ive": "I have", "i'll": "I will", "i'd": "I would",
    "we're": "we are", "we've": "we have", "weve": "we have", "we'll": "we will", "we'd": "we would",
    "can't": "cannot", "cant": "cannot", "won't": "will not", "wont": "will not", "wanna": "want to",
    "gonna": "going to",
}  # fmt: skip
_NEGATED = re.compile(r"(do|does|did|have|has|had|is|are|was|were|would|could|should)n'?t")
_HAD = re.compile(r"\b(I|we)['’]d(?= (?:been|better|had|(?:never |already )?\w{3,}ed)\b)", re.IGNORECASE)
_HAVE_GOT = re.compile(r"\b((?:I|we)(?: have|['’]?ve)) got\b", re.IGNORECASE)
_WITH_ME = re.compile(r"^(?:my ((?:[\w-]+ ){0,2}[\w-]+) and (?:I|me)|(?:me|I) and my ((?:[\w-]+)))\b", re.IGNORECASE)
_LABELLED = re.compile(
    r"^(my(?: (?!(?:is|are|was|has|works|\w+ed)\b)[\w'’-]+){1,3})(?:,? it['’]?s|:| as(?!.* (?:is|are|was)\b)"
    r"|,(?= \w+$)) ",
    re.IGNORECASE,
)
_NO_SUBJECT = re.compile(
    r"(?:(?:currently|also|still|now|originally|not|severely|very) )?"
    r"(?:allergic|based|born|married|divorced|retired|vegan$|vegetarian$|from [A-Z]"
    r"|(?:living|working|studying|moving|training) (?:in|at|as|for|to|on)\b(?!.* (?:is|are|was)\b))",
    re.IGNORECASE,
)
_NUMBERED = frozenset({"war", "type", "part", "phase", "stage", "level", "class", "grade", "volume", "chapter"})
_DETERMINERS = frozenset({"a", "an", "the", "coal", "gold", "salt", "copper"})


def _expanded(token: str) -> list[str]:
    word = straightened(token).lower()
    if token != "IM" and word in _CONTRACTIONS:
        return tokens_of(_CONTRACTIONS[word])
    negated = _NEGATED.fullmatch(word)
    return [negated[1], " ", "not"] if negated else [token]


def _with_subject(clause: str) -> str:
    """Puts back the "I" that notes leave out."""
    if _NO_SUBJECT.match(clause):
        return f"I {'was' if clause.lower().startswith('born') else 'am'} {clause[0].lower()}{clause[1:]}"
    tokens = [part for token in tokens_of(clause[:80]) for part in _expanded(token)]
    at = verb_at(tokens, 0)
    if at is None or not neighbour(tokens, at, 1):
        return clause
    verb, following = tokens[at].lower(), neighbour(tokens, at, 1).lower()
    if verb in verbs.ALSO_NOUNS - {"love"}:
        dropped = following in ("as", "at", "in", "for", "from")
    else:
        dropped = verb in verbs.COMMON or verb in ("got", "moved", "bought", "started", "grew", "cannot", "adopted")
    if dropped and not re.search(r"\b(?:is|are|was|me|starts|ends)\b", clause):
        return f"I {clause[0].lower()}{clause[1:]}"
    return clause


def _is_pronoun(tokens: list[str], at: int) -> bool:
    """False for the look-alikes in "World War I", "the US", "a gold mine" and "watching My Fair Lady"."""
    token, before, after = tokens[at], neighbour(tokens, at, -1), neighbour(tokens, at, 1)
    if token.lower() == "i":
        return before.lower() not in _NUMBERED and after not in ("", ".")
    if before.lower() in _DETERMINERS:
        return False
    return token.islower() or not before[-1:].isalnum() or (token.isupper() and before.isupper())


def rewritten(clause: str) -> str:
    clause = _LABELLED.sub(r"\1 is ", clause)
    clause = _HAVE_GOT.sub(r"\1", _HAD.sub(r"\1 had", _with_subject(clause)))
    tokens = [part for token in tokens_of(clause) for part in _expanded(token)]
    is_subject = False
    if together := _WITH_ME.match(clause):
        tokens = ["The user and their ", together[1] or together[2], *tokens_of(clause[together.end() :])]
        is_subject = True
    for at, token in enumerate(tokens):
        word = token.lower()
        if word not in ("i", "we", "my", "our", "me", "us", "mine", "ours", "myself", "ourselves"):
            continue
        if not _is_pronoun(tokens, at):
            continue
        if word in ("i", "we"):
            replace_subject(tokens, at, is_subject)
            is_subject = True
        elif word in ("my", "our"):
            owned = is_subject and (neighbour(tokens, at, -1) not in (*JOINERS, ".") or "their" in tokens[:at])
            tokens[at] = "their" if owned else "the user's"
        else:
            tokens[at] = {"me": "the user", "us": "the user", "mine": "the user's", "ours": "the user's"}.get(
                word, "themselves"
            )
    text = re.sub(r"(?<=[a-z]{2}[.!?] )the user", "The user", "".join(tokens))
    return re.sub(r"^(the user (?:\w+ ){1,3})you to\b", r"\1the assistant to", text)


def replace_subject(tokens: list[str], at: int, named: bool) -> None:
    """Puts "the user" in a pronoun's place, or "they" in a lesser clause once the user has been `named`."""
    before = neighbour(tokens, at, -1)
    if named and SUBORDINATOR.fullmatch(before.lower()):
        tokens[at] = "they"
        agree(tokens, at, lambda verb: {"am": "are", "was": "were"}.get(verb, verb), lambda verb: verb == "am")
        return
    tokens[at] = "the user"
    if not named and ((before == "and" and at == 4 and tokens[0][:1].isupper()) or neighbour(tokens, at, 1) == "and"):
        return  # "Sam and I live..." stays plural.
    for later in range(at + 1, min(at + 5, len(tokens))):
        if tokens[later] == "both":
            tokens[later - 1 : later + 1] = ["", ""]
    tokens[at + 1 :] = [token for token in tokens[at + 1 :] if token]
    agree(tokens, at, verbs.singular, lambda verb: verb in verbs.COMMON or verb == "were")
