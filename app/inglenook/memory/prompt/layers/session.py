"""Session metadata: read from the system when a chat opens, and never stored."""

import locale
import os
import platform
import re
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta

from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import Count
from inglenook.vault.records import RecentUsage
from inglenook.vault.settings import Settings
from inglenook.vault.vault import Vault

_USAGE_DAYS = 30


@dataclass(frozen=True)
class Display:
    """What only the window can know. `locale` is for systems that keep it out of the environment."""

    width: int
    height: int
    scale: float = 1.0
    dark: bool = False
    locale: str = ""


@dataclass(frozen=True)
class SessionField:
    """`phrase` is how the model is told it."""

    name: str
    label: str
    value: str
    phrase: str
    on: bool


def read_session(
    vault: Vault, settings: Settings, display: Display | None, model: str, now: float, with_usage: bool = True
) -> list[SessionField]:
    """Most useful first, since a small context takes only the first few."""
    moment = datetime.fromtimestamp(now)
    midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    # Today is left out, so that the layer changes at most daily.
    usage = vault.messages.usage((midnight - timedelta(days=_USAGE_DAYS)).timestamp(), midnight.timestamp())
    zone, language = _time_zone(), (display and display.locale) or _locale()
    screen = f"{display.width}x{display.height} at {display.scale:.0%}" if display else ""
    found = [
        ("date", "Date", f"{moment:%A} {moment.day} {moment:%B %Y}", "today is {}"),
        ("time_zone", "Time zone", zone, "time zone {}"),
        ("locale", "Language setting", language, "locale {}"),
        ("region", "Region", _region(zone, language), "region {}"),
        ("device", "Device", _device(), "{}"),
        ("screen", "Screen", screen, "screen {}"),
        ("dark_mode", "Appearance", ("dark" if display.dark else "light") if display else "", "{} mode"),
        ("model", "Model", model, "model {}"),
        ("usage", "How you use Inglenook", _habits(usage) if with_usage else "", "{}"),
    ]
    return [
        SessionField(name, label, value, phrase.format(value), name not in settings.session_fields_off)
        for name, label, value, phrase in found
        if value
    ]


def session_layer(fields: list[SessionField], budget: int, count: Count) -> str:
    phrases = [field.phrase for field in fields if field.on]
    while phrases:
        if count(text := say("session", text="; ".join(phrases))) <= budget:
            return text
        phrases.pop()
    return ""


def _time_zone() -> str:
    import tzlocal

    try:
        return tzlocal.get_localzone_name() or ""
    except (LookupError, ValueError, OSError):
        return ""


def _locale() -> str:
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    else:
        name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    found = re.match(r"[a-z]{2,3}(?:[_-][A-Z]{2})?(?![a-z])", name)
    return found[0] if found else ""


def _region(zone: str, language: str) -> str:
    """The time zone says where someone is better than the locale, which is often left at en_US.

    Not on Windows, where one zone spans several countries, and which asks for the country when it is set up.
    """
    import importlib.resources

    def table(name: str) -> list[list[str]]:
        text = (importlib.resources.files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8")
        return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]

    if sys.platform == "win32":
        import ctypes

        setting = ctypes.create_unicode_buffer(16)
        ctypes.windll.kernel32.GetUserDefaultGeoName(setting, len(setting))
        country = setting.value
    else:
        country = next((row[0] for row in table("zone.tab") if row[2] == zone), "")
    names = {row[0]: row[1] for row in table("iso3166.tab")}
    return names.get(country) or names.get(re.split("[_-]", language)[-1], "")


def _device() -> str:
    import psutil

    system = {"Darwin": "macOS"}.get(platform.system(), platform.system())
    try:
        portable = psutil.sensors_battery() is not None
    except (AttributeError, OSError):
        portable = False
    return f"{system} {'laptop' if portable else 'desktop'}"


def _habits(usage: RecentUsage) -> str:
    if not usage.days_active:
        return ""
    habits = [
        "chats " + _band(usage.days_active, (5, 18), ("now and then", "weekly", "most days")),
        _band(usage.messages_per_chat, (3, 10), ("short", "medium", "long")) + " chats",
        _band(usage.message_length, (80, 400), ("brief", "medium", "long")) + " messages",
    ]
    if usage.models:
        habits.append("mostly with " + " and ".join(model[:32] for model in usage.models))
    return ", ".join(habits)


def _band(value: float, edges: tuple[int, int], names: tuple[str, str, str]) -> str:
    return names[sum(value >= edge for edge in edges)]
