"""Separates what users say for themselves from what they paste, quote, play or suppose."""

import re

LONGEST_READ = 1200

# Stands where words were taken out, so that no claim is made of the words around them.
GAP = "\ufffc"
_CODE = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>.*?$", re.DOTALL | re.MULTILINE)
_QUOTATION = re.compile(
    r"[\"“„«](?=(?:[^\s\"”“»]*\s){3})[^\"”“»]*(?:[\"”“»]|\Z)|[\"“„«] ?(?:I|my|ich|je)\b[^\"”“»]*[\"”“»]"
    r"|(?<!\w)['‘](?=\w+['’]?\w* \w+ )(?:[^'’\n]|['’](?=\w))+['’](?!\w)",
    re.IGNORECASE,
)
_TEXTS = (
    r"text|message|e-?mail|letter|note|post|review|bio|paragraph|sentence|line|passage|essay|draft|article|comment|tweet"
    r"|cv|résumé|resume|profile|listing|advert|ad|lyrics?|poem|quote|transcript|excerpt|extract|entry|intro|speech|dm"
)
_EDITS = (
    r"translat\w+|proof-?read|re-?write|re-?word|rephrase|paraphrase|summari[sz]e|tl;?dr|shorten|edit|polish|tidy|correct"
    r"|fix|improve|critique|übersetze?\w*|korrigiere?\w*|tradui[st]\w*|corrige\w*|traduce|resume"
)
_HANDOVER = re.compile(
    rf"\b(?:{_EDITS})(?: up)? (?:this|these|that|the following|the grammar|(?:in)?to \w+|for me)\b"
    rf"|\b(?:this|following|their|his|her)(?: \w+)? (?:{_TEXTS})\b|\bhere(?:['’]?s| is) (?:\w+ ){{1,3}}(?:{_TEXTS})\b"
    r"|\b(?:sent|forwarded|wrote|posted|texted|found|got|received|saw|left|shared)"
    r"(?: me| us)? (?:this|the following)\b(?! (?:morning|week|year))"
    r"|\b(?:pasted?|pasting|copied from|found on|seen on|it (?:says|reads|goes)|how (?:do|would) (?:you|i) say)\b"
    r"|\b(?:the (?:sentence|phrase|line|lyric)|(?:starts|begins|starting|beginning|opens) with)\b"
    r"|\b(?:make|check|rate|review|read|explain|classify|analy[sz]e|decode"
    r"|continue|answer|reply to|respond to|what does) this\b"
    r"|\b(?:sentiment|tl;?dr|any (?:typos|mistakes|errors)(?=\?| in| here)|proof-?read|who "
    r"(?:wrote|said|sang)|(?:song|line|quote) (?:that )?goes)\b"
    rf"|\bis this (?:[\w'’]+ ){{0,4}}(?:{_TEXTS}|scam|spam|phishing|grammatical\w*|rude|polite)\b"
    rf"|\b(?:{_EDITS}|{_TEXTS})\b[^.\n]{{0,40}}\n"
    r"|(?:^|(?<=\n))(?:dear \w+|(?:from|subject|fwd?): |to whom it)",
    re.IGNORECASE,
)
_COLON = re.compile(r"(?<!\d):(?=\s)")
_INTRODUCES_TEXT = re.compile(
    rf"\b(?:{_EDITS}|{_TEXTS}|this|following|sa(?:ys?|id)|writes?|wrote|reads?|starts?|begins?|continue|finish|complete"
    r"|reply|respond|from|sentiment|mean|asked|schreibt|écrit|dice)\b",
    re.IGNORECASE,
)
_INTRODUCES_SELF = re.compile(r"\b(?:about (?:me|myself|us)|background|context|my situation|fyi|update|news)\b", re.I)
_POINTS_BACK = re.compile(
    rf"\b(?:the above|(?:that|this|above) (?:\w+ )?(?:{_TEXTS})\b|(?:translate|proof-?read|re-?word|re-?write"
    r"|summari[sz]e) (?:this|that)\b|who (?:wrote|said|sang)|who\S* (?:is )?(?:that|this) by)"
    r"|\bis (?:this|that|it) (?:a scam|spam|phishing|fake|legit|grammatical)",
    re.IGNORECASE,
)
# A game goes on in later messages. A piece of fiction ends with its own.
_PLAY = re.compile(
    r"\b(?:role-?\s?play(?!ing game)|(?:stay|remain|keep) in character|play (?:the (?:role|part)|along)|let['’]?s play"
    r"|(?:text|interactive) adventure|mock interview|i['’]?ll be (?:the|your)\b|rollenspiel|tu so,? als|jeu de rôle"
    r"|fais semblant|juego de rol|finge\b)"
    r"|(?:^|[.,!] |\b(?:you to|want to(?= act)|you|please|let['’]?s|now) )(?:pretend\b|act (?:as|like)\b|be my\b)"
    r"|(?:^|[.,!] )you(?: are|['’]re| will be|['’]ll be| play) (?:now )?(?:an?|my|the) (?!life|star|genius|legend|best)"
    r"|^\*\w+s [^*\n]{3,80}\*|^[(\[](?:as|playing) ",
    re.IGNORECASE,
)
_FICTION = re.compile(
    r"\b(?:(?:my|the|our) (?:main )?(?:character|protagonist|narrator|hero(?:ine)?|oc|persona)\b|in character"
    r"|(?:in|for) (?:my|this|the|our|an?) (?:short )?(?:story|game|campaign|scene|sketch|screenplay|fanfic)\b"
    r"|in my novel|(?:story|song|poem|rap|scene|dream) (?:where|in which)|first.person|point of view|perspective of"
    r"|in the voice of|monologue|diary entry|improv\b|picture me|just for fun|greetings,|we['’]?re playing)",
    re.IGNORECASE,
)
_OUT_OF_PLAY = re.compile(
    r"\b(?:out of character|ooc|in real life|irl|(?:stop|end|enough)\b.{0,12}\b(?:role|game|pretend))", re.I
)
_SUPPOSING = re.compile(
    r"\b(?:(?<!i )suppos(?:e|ing)|(?<!i )(?<!can )(?<!t )imagine|(?<!i )assum(?:e|ing)|let['’]?s say|hypothetical\w*"
    r"|what if|sake of argument|thought experiment|in a parallel|in (?:theory|another life)|picture this|riddle"
    r"|angenommen|stell dir vor|supposons|imaginons|supongamos|imagina)\b|"
    r"(?:^|(?<=[.,?!] ))(?:just )?say,? (?:that )?(?:i|we|my)\b",
    re.IGNORECASE,
)


def own_words(text: str) -> str:
    """The user's own words, unchanged but for a `GAP` in place of each quotation."""
    if len(text) > LONGEST_READ:
        text = _frame(text)
    text = _QUOTATION.sub(GAP, _CODE.sub("\n", text)).strip()
    text = _after_pasted(text)
    cuts = [found.start() for pattern in (_HANDOVER, _PLAY, _FICTION, _SUPPOSING) if (found := pattern.search(text))]
    cuts += [colon.start() for colon in _COLON.finditer(text) if _introduces_text(text, colon.start())]
    if not cuts:
        return text
    return text[: max(text.rfind(mark, 0, min(cuts)) for mark in (". ", "? ", "! ", ", ", " and ", "\n")) + 1].strip()


def is_playing(earlier: list[str]) -> bool:
    """Whether a role-play that began in these messages is still on. They are newest first."""
    for text in earlier:
        if _OUT_OF_PLAY.search(text):
            return False
        if _PLAY.search(text):
            return True
    return False


def _frame(text: str) -> str:
    """Most of a long message is pasted. The user's own words open it, in whole sentences."""
    head = text[:LONGEST_READ]
    return head[: max(head.rfind(mark) for mark in (". ", "? ", "! ", "\n")) + 1]


def _after_pasted(text: str) -> str:
    """Drop text that a closing question points back at."""
    found = _POINTS_BACK.search(text)
    if not found or text[found.end() :].count(" ") > 12 or ":" in text[found.end() :]:
        return text
    return text[max(text.rfind(mark, 0, found.start()) for mark in (". ", "! ", "\n")) + 1 :].strip()


def _introduces_text(text: str, colon: int) -> bool:
    lead = re.split(r"[.!?\n]\s", text[:colon])[-1]
    if _INTRODUCES_SELF.search(lead):
        return False
    return bool(_INTRODUCES_TEXT.search(lead)) or text[colon + 1 :].lstrip(" ").startswith(("\n", "\r"))
