"""The cases of the first-token benchmark. Each yields (row, our seconds, the peer's seconds)."""

import sys
import threading
import time
from contextlib import suppress
from itertools import count

from inglenook.assistant import Cancelled, Profile, Work
from inglenook.engine.interface import Turn
from tests.benchmarks import first_token_texts as texts
from tests.benchmarks.peer import plain_first_word, seconds_to_first_word
from tests.support import add_chat

FIRST_MESSAGE_TOKENS = 20
# Each row's wording, and how many times sooner than the peer it should be.
ROWS = {
    "restart typed": ("First message after a restart, typed", 10),
    "restart": ("The same, sent the moment the model has loaded", 10),
    "learned": ("New chat after a fact was learned and the app idled, typed", 10),
    "edited": ("New chat after a fact was edited and the app idled, typed", 10),
    "turn 2": ("60 tokens typed, at turn 2", 3),
    "turn 50": ("60 tokens typed, at turn 50", 3),
    "overflow": ("60 tokens typed, just after the window overflows", 3),
    "after recall": ("60 tokens typed, after a turn that used recall", 3),
    "recall": ("A typed message that needs recall", 1),
    "back": ("Back to a long chat after another, 20 tokens pasted at once", 1),
    "pasted": ("60 tokens pasted and sent at once", 0.95),
    "learning": ("The same during background learning, against our own idle time", 1 / 1.5),
    "writing": ("Writing the reply, a token", 0.95),
    "ask": ("`inglenook ask` from process start, against plain llama-cpp-python", 3),
}


def fewer(repeats):
    """For the cases that cost a cold read each time."""
    return range(max(1, repeats - 1))


def restart(rig, repeats):
    for _ in fewer(repeats):
        rig.restart()
        rig.peer.restart()
        text = rig.message(FIRST_MESSAGE_TOKENS)
        ours, theirs, _ = rig.race(text)
        yield "restart", ours, theirs
        rig.restart()
        rig.assistant.open_chat(None)
        yield "restart typed", rig.send(text, typed=True)[1][0], theirs


def changed_fact(rig, repeats):
    """The edited fact is halfway down its layer. The peer has the old memory cached."""
    facts = rig.assistant.facts
    rig.prime(rig.open(None))
    for number in fewer(repeats):
        unedited = [fact for fact in facts.listed("active") if "an old " not in fact.text]
        middle = unedited[len(unedited) // 2]
        changes = {
            "learned": lambda number=number: facts.add(f"The user has a hen called {texts.PLACES[number % 5]}."),
            "edited": lambda middle=middle: facts.edit(middle.id, middle.text.replace("a ", "an old ", 1)),
        }
        for row, change in changes.items():
            change()
            rig.idle()
            rig.assistant.open_chat(None)
            ours, theirs, chat_id = rig.race(rig.message(FIRST_MESSAGE_TOKENS), typed=True)
            # Otherwise its summary would change the next prompt too, to the peer's cost.
            rig.vault.chats.update(chat_id, do_not_remember=True)
            yield row, ours, theirs


def chat_of(rig, *said):
    """Returns its id, and a call that takes both sides back to its end."""
    last = add_chat(rig.vault, *said, do_not_remember=True)[-1]

    def go_back():
        rig.vault.chats.update(last.chat_id, tip_id=last.id)
        rig.prime(rig.open(last.chat_id))

    return last.chat_id, go_back


def short_chat(rig, repeats):
    chat_id, go_back = chat_of(rig, *texts.small_talk(1))
    for _ in range(repeats):
        for row, typed in (("turn 2", True), ("pasted", False)):
            go_back()
            yield row, *rig.race(rig.message(), chat_id, typed)[:2]
        go_back()
        ours = rig.send(f"Tell a long story about a lighthouse. {rig.message(12)}", chat_id, most=48)[0].message
        theirs = rig.ask_peer(rig.request.turns, most=48)
        yield "writing", 1 / ours.tokens_per_second, (theirs[-1] - theirs[0]) / (len(theirs) - 1)


def recall(rig, repeats):
    chat_id, go_back = chat_of(rig, *texts.small_talk(2))
    for number in range(repeats):
        go_back()
        question = texts.RECALLED[number % len(texts.RECALLED)][1]
        yield "recall", *rig.race(question, chat_id, typed=True, recalls=True)[:2]
        yield "after recall", *rig.race(rig.message(), chat_id, typed=True)[:2]


def long_chat(rig, repeats):
    chat_id, go_back = chat_of(rig, *(text for number in range(1, 50) for text in texts.small_talk(number)))
    for _ in range(repeats):
        go_back()
        yield "turn 50", *rig.race(rig.message(), chat_id, typed=True)[:2]
    _, visit_other = chat_of(rig, *(text for number in range(70, 80) for text in texts.small_talk(number)))
    for _ in fewer(repeats):
        go_back()
        visit_other()
        rig.assistant.open_chat(chat_id)
        yield "back", *rig.race(rig.message(FIRST_MESSAGE_TOKENS), chat_id)[:2]
    for _ in fewer(repeats):
        overflow(rig, chat_id)
        yield "overflow", *rig.race(rig.message(), chat_id, typed=True)[:2]


def overflow(rig, chat_id):
    """Add turns until one makes the window move. Both sides have read the chat up to it, and the peer that too."""
    messages, start = rig.vault.messages, rig.prompt().record.window_start_id
    for number in count(100):
        before, (asked, answer) = rig.vault.chats.get(chat_id).tip_id, texts.small_talk(number)
        last = messages.add(chat_id, messages.add(chat_id, before, "user", asked).id, "assistant", answer)
        if rig.prompt().record.window_start_id != start:
            break
    rig.vault.chats.update(chat_id, tip_id=before)
    rig.prime([*rig.open(chat_id)[:-1], Turn("user", asked), Turn("assistant", answer), Turn("user", "")])
    rig.vault.chats.update(chat_id, tip_id=last.id)
    rig.assistant.open_chat(chat_id)


def learning(rig, repeats):
    last = add_chat(rig.vault, *texts.small_talk(3), do_not_remember=True)[-1]

    def pasted():
        rig.vault.chats.update(last.chat_id, tip_id=last.id)
        rig.open(last.chat_id)
        time.sleep(1)
        return rig.send(rig.message(), last.chat_id, most=1)[1][0]

    def learn():
        with suppress(Cancelled):
            rig.assistant.learning.run(only="facts", work=work)

    idle, work = [pasted() for _ in range(repeats)], Work()
    learner = threading.Thread(target=learn)
    learner.start()
    try:
        time.sleep(2)
        for alone in idle:
            yield "learning", pasted(), alone
        if not learner.is_alive():
            sys.exit("Learning ended before it had been measured. Use fewer repeats.")
    finally:
        work.cancel()
        learner.join()


def ask(rig, repeats):
    for _ in fewer(repeats):
        rig.reset()
        with Profile().unlock() as rig.assistant:
            text, path = rig.message(FIRST_MESSAGE_TOKENS), rig.model.info.path
            prompt = rig.assistant.context(text).prompt
        command = [sys.executable, "-m", "inglenook", "ask", text, "--max-tokens", "8", "--temperature", "0"]
        yield "ask", seconds_to_first_word(command), plain_first_word(path, rig.context, prompt)


CASES = {
    "restart": restart,
    "fact": changed_fact,
    "short": short_chat,
    "recall": recall,
    "long": long_chat,
    "learning": learning,
    "ask": ask,
}
