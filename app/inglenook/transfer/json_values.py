"""Typed values out of JSON in which any key may be missing, null or of another type."""

import json
import re
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_MILLISECONDS_FROM = 10**11
# The year 3000, past which Windows cannot show a date.
LATEST_TIME = 32_503_680_000


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: Any) -> str:
    """Text that can be stored: no NUL and no half of a surrogate pair."""
    if not isinstance(value, str):
        return ""
    text = value.replace("\0", "")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def as_time(value: Any) -> float | None:
    """Unix seconds from seconds, milliseconds or ISO 8601."""
    if isinstance(value, str):
        value = _written_time(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < LATEST_TIME * 1000:
        return None
    seconds = value / 1000 if value > _MILLISECONDS_FROM else float(value)
    return seconds if seconds < LATEST_TIME else None


def embedded(value: Any) -> Any:
    """What a string of JSON holds, or None."""
    try:
        return json.loads(value, strict=False) if isinstance(value, str) else None
    except (ValueError, RecursionError):
        return None


def _written_time(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        pass
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
