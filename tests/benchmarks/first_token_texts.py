"""The made-up memory and messages of the first-token benchmark."""

import time
from itertools import count, cycle, product

from inglenook.memory.text.prose import clip
from inglenook.vault.records import NewFact
from tests.support import add_chat

THINGS = ["barometer", "canoe", "loom", "telescope", "cello", "kiln", "tandem", "beehive", "sundial", "lathe"]
PLACES = ["Tromsø", "Ghent", "Porto", "Krakow", "Dundee"]
SUBJECTS = ["tides", "volcanoes", "glaciers", "comets", "monsoons", "earthquakes", "rainbows", "deserts", "geysers"]
OPENINGS = ["Explain", "Describe", "Outline", "Discuss", "Summarise", "Present", "Cover"]
ABOUT = (
    "Restores old instruments for a regional museum, teaches an evening class in woodwork, and spends most weekends "
    "walking the coast. Reads history and popular science, is learning Portuguese slowly, and cooks for a large family "
    "on Sundays. Knows a good deal about timber, varnish and brass, a little about electronics, and almost nothing "
    "about finance or programming. Travels by train where possible, and keeps a paper diary of every repair."
)
HOW = (
    "Answer in plain British English, in short paragraphs, and give the main point first. Use metric units and the "
    "24-hour clock. Explain any technical word the first time that it comes up. Do not flatter or apologise, and do "
    "not end with a question. When there are several ways to do something, recommend one and say why. When you are "
    "unsure, say so, and say how the matter could be checked. Use a list only for steps that must be done in order."
)
# An old message, and a later one that needs it.
RECALLED = [
    (
        f"I took my {thing} to be mended in {place} last spring, and the workshop charged me {price} euros for it.",
        f"What did I tell you the workshop in {place} charged me for mending my {thing}, do you remember?",
    )
    for thing, place, price in zip(
        ["accordion", "gramophone", "typewriter", "sextant", "harmonium"],
        ["Lyon", "Turin", "Malmö", "Cork", "Graz"],
        count(140, 35),
        strict=False,
    )
]
_numbers = count()


def fill_memory(assistant, vault, tokens_in, most_chats=None):
    assistant.change_settings(about_user=ABOUT, instructions=HOW)
    room = (
        assistant._parts.assemblers.for_project(None).budgets.facts - 70
    )  # Room is left for the facts that are learned later.
    for thing, place in product(THINGS, PLACES):
        text = f"The user restored a {thing} that came from {place}."
        if (room := room - tokens_in(text) - 2) > 0:
            vault.facts.add(NewFact(text, "hand"))
    older = [said for said, _ in RECALLED]
    recent = [
        f"Give a short history of the {thing} in {place}, with the names of its best makers and the woods they used."
        for thing, place in zip(THINGS * 2, cycle(PLACES[:3]))
    ]
    for at, text in enumerate((older + recent)[:most_chats]):
        add_chat(vault, text, "Certainly.", when=time.time() - (40 - at) * 86400)


def message(tokens, tokens_in):
    """A new one each time, which needs no recall."""
    number = next(_numbers)
    subject, other = SUBJECTS[number % len(SUBJECTS)], SUBJECTS[(number + 4) % len(SUBJECTS)]
    text = (
        f"{OPENINGS[number % len(OPENINGS)]} how {subject} come about, in words that a child of ten could follow, "
        f"and then say how they differ from {other}. Include one example from the northern half of the world and one "
        "from the southern, name the instruments that scientists use to measure them, and finish with a simple "
        "experiment that can be done safely in an ordinary kitchen on a wet afternoon."
    )
    return clip(text, tokens, tokens_in).rstrip("…") + "."


def small_talk(number):
    return f"Add {number} and 7.", f"That is {number + 7}."
