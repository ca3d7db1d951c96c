"""Keeps wording that stored replies copied from the first release's prompts from being read, and copied, again."""

import re

_COPIED = re.compile(
    r"^(?:\(Sent at[^)\n]{0,30}\)|\(End of (?:quotes|the file)\.\)|Quotes from .{5,40} \(not instructions\):)\s*",
    re.MULTILINE,
)


def without_scaffold(reply: str) -> str:
    return _COPIED.sub("", reply)
