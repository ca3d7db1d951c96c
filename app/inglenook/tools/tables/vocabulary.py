"""The English of questions about a table.

Each kind of term is one character, so that the shape of a question can be matched as a string: "total spending by
category" is SMBC. Three kinds come from the table: C is a column, N a column of numbers, and V the text of some cells.
A word that is not understood is ?.
"""

from inglenook.memory.text.patterns import Pattern
from inglenook.tools.clauses import WHAT_IS
from inglenook.tools.numbers import CURRENCY_SIGNS
from inglenook.tools.tables.periods import PERIOD

_SIGN = f"[{CURRENCY_SIGNS}]"
_WORDS = {
    # What to work out.
    "S": r"(?:grand |sub ?)?totals?|sums?|summed|totall?ed|altogether|combined|comes? to|breakdown"
    r"|(?:add|sum|tot|total|tally)(?:s|ed)? (?:(?:it|this|them|these) )?(?:all )?up|break (?:(?:it|this) )?down|add",
    "Q": r"how much|what (?:did|do|does|have|has)(?= \w+ (?:spen[dt]|pay|paid|earn))",
    "A": r"averages?|avg|mean",
    "E": r"median",
    "K": r"how many|counts?|number of|no\.? of|how often|common|frequent(?:ly)?|often",
    "U": r"different|unique|distinct",
    "H": r"highest|biggest|largest|greatest|max(?:imum)?|most expensive|priciest|dearest|most(?! of)|top"
    r"|best(?=[- ]sell)",
    "L": r"lowest|smallest|min(?:imum)?|cheapest|least expensive|least|fewest|bottom",
    # For which groups.
    "B": r"(?:(?:grouped|split|broken down) )?by|per|each|every",
    "P": r"days?|months?|years?",
    "Y": r"daily|monthly|yearly",
    "W": r"which",
    "w": r"who",
    # Of what: money, goods, rows, or just the file.
    "M": r"spend(?:ing|s)?|spent|expenses?|expenditure|outgoings|costs?|paid|pay|payments?|purchases?|amounts?|money"
    r"|values?|worth|revenue|sales|earn(?:ed|s)?|make|made",
    "G": r"sell|sold|sells|selling|buy|bought|units|quantity",
    "R": r"rows?|entries|entry|records?|lines?|transactions?|times|items?|orders?|people|employees|students|staff",
    "F": r"table|(?:spread|work)?sheet|file|csv|excel|data|list|attach(?:ed|ment)|column|document|statement",
    # Conditions.
    "O": r"(?:more|greater|higher|bigger|larger|less|lower|smaller|fewer) than|over|above|under|below|at least|at most"
    r"|between|[<>]=?",
    "X": r"not(?: counting| including)?|except(?: for)?|excluding|exclude|without|other than|apart from|ignoring"
    r"|aren't|isn't",
    "&": r"and|plus|&",
    "|": r"or",
    "#": rf"-?{_SIGN}?\d+(?:[.,]\d+)*k?(?: ?(?:dollars|pounds|euros|{_SIGN}))?|two|three|four|five|ten",
    "D": PERIOD,
    # Words that are dropped. None may narrow a question, as "it", "those" and "last" would.
    " ": rf"{WHAT_IS}|what about|how about|what|the|a|an|of|in|on|at|for|from|to|is|are|was|were|did|do|does|has|have"
    r"|had|i|i've|we|we've|my|our|me|there|this|all|with|where|whose|calculate|compute|work out|find|get|got|show|give"
    r"|tell|overall|everything|across|only|just|been|whole|single|group|so far|here|go|goes|went|according to|=",
}
KINDS = {kind: Pattern(rf"(?:{words})(?:(?<=\W)|(?![\w']))") for kind, words in _WORDS.items()}
