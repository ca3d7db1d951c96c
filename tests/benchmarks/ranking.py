"""Time a whole lookup, with the ranker and the choice of facts, against the chat model's reading of 30 tokens.

Usage: python -m tests.benchmarks.ranking [MODEL] [--cpu]

The chats are long turns on a few shared subjects, so that the ranker always has as much to read as it is allowed.
"""

import argparse
import itertools
import time
from contextlib import closing
from statistics import median

import psutil

from inglenook.engine.client import ProcessEmbedder, ProcessEngine, ProcessRanker
from inglenook.engine.interface import Request, Turn
from inglenook.memory.prompt.abstention import Known
from inglenook.memory.prompt.hints import hint_for
from inglenook.memory.recall import Query, Recall
from inglenook.memory.relevant_facts.choosing import relevant_to
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.models.catalog import EMBEDDER, RANKER, STARTER
from inglenook.models.counting import TokenCounter
from inglenook.models.info import read_model_info
from inglenook.vault.records import NewFact
from inglenook.vault.vault import Vault
from inglenook.work import Work
from tests.conftest import kept_model
from tests.support import add_chat

TOKENS = 30
TURN = (
    "Thanks, that was a useful list, and I will try a few of those at the weekend. By the way, I {did} my {thing} in "
    "{town} yesterday, which took longer than I had hoped and cost {price} pounds. Could you suggest how to keep "
    "track of small jobs and expenses like these, without spending every evening on it?"
)
DID, THINGS, TOWNS = ("bought", "repaired", "sold"), ("bicycle", "guitar", "camera", "tent"), ("York", "Bath", "Hull")
FACTS = [f"The user has a {thing} from {town}." for thing in THINGS for town in TOWNS]
QUESTIONS = (
    "Where did I repair my guitar?",
    "How much did I pay for my tent in Bath?",
    "How many things have I sold?",
    "What did I spend on my camera in total?",
    "How many days passed between buying my bicycle in York and selling my tent in Hull?",
    "Which did I repair first, my camera in Bath or my guitar in York?",
    "Where did I repair my trombone?",
    "How many days ago did I sell my canoe?",
)


def processor_time():
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))


def timed(clock, call, *arguments):
    start = clock()
    return call(*arguments), clock() - start


def reading(model, clock):
    with closing(ProcessEngine(model, 1024)) as engine:
        engine.load()
        rates = []
        for word in ("one", "two", "six", "ten"):
            request = Request([Turn("system", "Be brief."), Turn("user", f"{word} " * TOKENS)], "chat:1", max_tokens=1)
            written, seconds = timed(clock, engine.generate, request)
            rates.append(seconds / (written.prompt_tokens - written.reused_tokens))
        return TOKENS * median(rates[1:])


def lookups(count, clock):
    with closing(ProcessEmbedder(kept_model(EMBEDDER))) as embedder, closing(Vault.in_memory()) as vault:
        ranker = ProcessRanker(kept_model(RANKER), embedder)
        recall = Recall(vault, lambda: embedder, lambda: ranker)
        for days, (did, thing, town) in enumerate(itertools.product(DID, THINGS, TOWNS), 1):
            text = TURN.format(did=did, thing=thing, town=town, price=7 * days)
            add_chat(vault, text, "Try a notebook.", when=time.time() - days * 86400)
        while recall.index_step(Work()):
            pass

        tagger = Tagger(lambda: embedder)
        owned = itertools.product(DID, THINGS, (*TOWNS, "Leeds", "Ely", "Rye", "Wells", "Ripon", "Derby"))
        facts = [vault.facts.add(NewFact(f"The user {did} a {thing} in {town}.", "hand")) for did, thing, town in owned]

        def look_up(question):
            relevant_to(question, [], facts, tagger)
            recalled = recall.lookup(Query(question, time.time(), 400), count)
            return hint_for(question, Known(FACTS, "", False, recalled), recall.scores)

        look_up("Where did I buy my tent?")
        return [timed(clock, look_up, question)[1] for question in QUESTIONS]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("model", nargs="?", default=STARTER)
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine; give it one core")
    options = parser.parse_args()
    clock, model = processor_time if options.cpu else time.perf_counter, read_model_info(kept_model(options.model))
    times, read = lookups(TokenCounter(model).count, clock), reading(model, clock)
    for question, seconds in zip(QUESTIONS, times, strict=True):
        print(f"{1000 * seconds:5.0f} ms  {question}")
    print(f"Reading {TOKENS} tokens: {1000 * read:.0f} ms")
    print(f"A lookup against that: median {median(times) / read:.2f}, slowest {max(times) / read:.2f}")


if __name__ == "__main__":
    main()
