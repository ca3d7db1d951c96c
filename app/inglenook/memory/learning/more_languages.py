"""In languages whose verbs we cannot conjugate, a first-person clause is kept as the user said it."""

import re

# The marks of the first person, and how that language attributes a remark.
_ATTRIBUTED = (
    (
        r"\b(?:io|ho (?:un|due|tre|\d)\w*|sono (?:un|\w+[oae])\w*(?=.* (?:e|di|da|a) )|mi[oa] \w+ (?:è|ha)|abito)\b",
        "L'utente dice: «{}».",
    ),
    (r"\b(?:eu|sou|tenho|moro|meu|minha)\b", "O utilizador diz: «{}»."),
    (r"\b(?:ik|mijn)\b", "De gebruiker zegt: “{}”."),
    (r"\b(?:jestem|mieszkam|pracuję|mój|moja)\b", "Użytkownik mówi: „{}”."),
    (r"\b(?:jag|min \w+ är)\b", "Användaren säger: ”{}”."),
    (r"\b(?:я|у меня|мо[йяи])\b", "Пользователь говорит: «{}»."),
    (r"私|僕", "ユーザーの発言：「{}」"),
    (r"^我", "用户说：“{}”"),
)
_CONJUGATED = re.compile(r"\b(?:the|and|my|ich|je|que)\b")


def attributed(clause: str) -> str | None:
    if clause.endswith(("?", "？")) or _CONJUGATED.search(clause):
        return None
    uncapitalised = clause[:1].lower() + clause[1:]
    return next((form.format(clause) for marks, form in _ATTRIBUTED if re.search(marks, uncapitalised)), None)
