"""Removes the citation and layout markers that ChatGPT leaves in its replies."""

import re

from inglenook.transfer.json_values import as_list, as_text, embedded

# Deleting something takes the spaces before it too.
_SPACES = "(?<! )( *)"
_ANY_MARKER = re.compile("[\ue200-\ue206†]")
_ENTITY = re.compile(_SPACES + "\ue200(?:product_)?entity\ue202([^\ue200\ue201]*)\ue201")
_LINK = re.compile("\ue200url\ue202([^\ue200\ue201]*)\ue201")
_SPAN = re.compile(_SPACES + "\ue200[a-z][a-z0-9_]*\ue202[^\ue201]*\ue201?")
_DAGGER = re.compile(_SPACES + "【[^【】†]*†[^【】]*】")
_LEFTOVER = re.compile("[\ue200-\ue206]")
_WRITING = ":::writing{"


def without_markers(text: str) -> str:
    if not text.isascii() and _ANY_MARKER.search(text):
        text = _LINK.sub(_link, _ENTITY.sub(_entity, text))
        for pattern in (_SPAN, _DAGGER, _LEFTOVER):
            text = pattern.sub("", text)
    return _without_writing_fences(text) if _WRITING in text else text


def _entity(found: re.Match[str]) -> str:
    fields = as_list(embedded(found[2].partition("\ue202")[0]))
    word = as_text(fields[1]) if len(fields) > 1 else ""
    return found[1] + word if word else ""


def _link(found: re.Match[str]) -> str:
    label, _, rest = str(found[1]).partition("\ue202")
    target = rest.partition("\ue202")[0]
    return f"[{label}]({target})" if target.startswith("http") else label


def _without_writing_fences(text: str) -> str:
    kept, inside = [], False
    for line in text.split("\n"):
        if line.startswith(_WRITING):
            inside = True
        elif inside and line.removesuffix("\r") == ":::":
            inside = False
        else:
            kept.append(line)
    return "\n".join(kept)
