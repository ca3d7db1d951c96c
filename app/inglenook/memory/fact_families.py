"""Things that people swap for one another. A small model does not know that Debian stands in for Windows."""

import re

# Naming another member of a family, as a change, replaces the member named before.
_PRODUCTS = (
    r"windows|mac(?:os|book)?|linux|ubuntu|debian|fedora|arch|nixos|chromebook|thinkpad",
    r"iphone|android|pixel|samsung|galaxy|fairphone|oneplus|nokia|xiaomi",
    r"(?:neo)?vim|emacs|vs ?code|sublime|pycharm|intellij|helix|zed|cursor",
    r"chrome|firefox|safari|brave|vivaldi",
    r"postgres(?:ql)?|mysql|mariadb|sqlite|mongo(?:db)?|oracle",
    r"python|java|javascript|typescript|rust|golang|ruby|php|kotlin|swift",
    r"gmail|outlook|proton ?mail|fastmail",
    r"spotify|apple music|tidal|deezer",
    r"playstation|ps\d|xbox|nintendo|steam deck",
    r"canon|nikon|fuji(?:film)?|olympus|leica",
    r"(?:night|day|early|late)(?= shifts?)|(?<=works )(?:night|day)(?=s)",
    r"(?:full|part)(?=[ -]time)",
)
_OTHERS = (
    r"audi|bmw|citro[eë]n|dacia|fiat|ford|honda|hyundai|jeep|kia|mazda|mercedes|nissan|opel|peugeot|renault|[sš]koda"
    r"|subaru|suzuki|tesla|toyota|vauxhall|volkswagen|vw|volvo|chevrolet|chevy|lexus",
    r"vegan|vegetarian|pescatarian|keto|(?:eats|eating) (?:meat|fish|chicken)",
    r"coffee|tea|decaf|matcha",
    r"rent(?=s|ing)|(?:bought|owns) (?:a|their)(?: \w+)? (?:house|flat|home|apartment)",
    r"(?:short|brief|concise|long|detailed|thorough)(?=.* (?:answers|replies|responses|explanations))",
    r"metric|imperial",
    r"celsius|fahrenheit",
    r"(?:british|american)(?= (?:spelling|english))",
    r"single|dating|seeing someone|has a (?:new )?(?:girlfriend|boyfriend|partner)",
    r"remotely|from home|in (?:the|an) office",
)
# A change under one of these headings replaces whatever was said under it before.
_HEADINGS = (
    r"stud(?:y|ies|ying)|major(?:ing)?|degree",
    r"commut\w+|to work",
    r"bank(?:s|ing)?",
    r"(?:gets|wakes) up",
    r"goes to bed|bedtime",
    r"supports",
    r"weighs",
    r"earns|salary",
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)(?=days?\b)"


def are_alternatives(new: str, old: str, share_a_word: bool) -> bool:
    """Whether two lower-case statements name different members of a family, or come under one heading."""
    for family in (*_PRODUCTS, *_OTHERS, *[_WEEKDAY] * share_a_word):
        named, known = (set(re.findall(rf"\b(?:{family})(?=s?\b|days?\b)", text)) for text in (new, old))
        if named and known and not named & known:
            return True
    return any(all(re.search(rf"\b(?:{heading})\b", text) for text in (new, old)) for heading in _HEADINGS)


def is_product(text: str) -> bool:
    """Whether the text begins with something that one can "move to" without moving house."""
    return any(re.match(rf"(?:{family})\b", text, re.IGNORECASE) for family in _PRODUCTS)
