"""In any order of use, no forgotten marker reaches a prompt or the reader, and every other marker still can."""

import itertools
import os
import random
import time

import pytest

from tests.support import prompt_text
from tests.transfer.exports import conversation, saved

STEPS = 30


class Story:
    """Each marker is told beside another, which is never forgotten. `here` are those that the vault holds."""

    def __init__(self, owner, folder, seed, monkeypatch):
        self.owner, self.folder, self.chance, self.monkeypatch = owner, folder, random.Random(seed), monkeypatch
        self.names = ("Z" + "".join(each) + "x" for each in itertools.product("bdgk", "aiou", "lmnr", "aiou"))
        self.numbers = itertools.count(4101)
        self.here, self.gone, self.undone, self.spellings = set(), set(), set(), {}
        self.exports, self.imports, self.backups = [], {}, []
        self.real_time = time.time

    @property
    def assistant(self):
        return self.owner.assistant

    def words(self):
        """A marker, its bystander, and a message that holds each in a sentence of its own."""
        if self.chance.random() < 0.3:
            digits = str(next(self.numbers))
            marker, spellings = f"{digits}000", [f"{digits}000", f"{digits[0]},{digits[1:]},000", f"{digits}k"]
        else:
            marker = next(self.names)
            spellings = [marker, marker.lower(), marker.upper(), marker.replace("Z", "Ž"), f"{marker}'s"]
        bystander = next(self.names)
        self.spellings[marker] = spellings
        return {marker, bystander}, marker, f"I thought of {self.chance.choice(spellings)} today. Spell {bystander}."

    def tell(self):
        both, marker, text = self.words()
        self.owner.engine.replies = [f"So {marker} matters. Very well."]
        chats = [chat.id for chat in self.assistant.chats.listed() if chat.import_id is None]
        self.assistant.send(text, self.chance.choice([None, *chats]))
        if self.chance.random() < 0.5:
            self.assistant.facts.add(f"The user's lucky charm is {marker}.")
        self.here |= both

    def bring_in(self):
        both, marker, text = self.words()
        (folder := self.folder / marker).mkdir()
        self.exports.append((saved(folder, [conversation(marker, text, f"Ah, {marker}.", title=marker)]), both))
        self.import_again(self.exports[-1])

    def import_again(self, export=None):
        for path, both in [export or self.chance.choice(self.exports)] if self.exports else ():
            if import_id := self.assistant.transfer.import_from(path, bring_back=True).import_id:
                self.imports[import_id] = both
            self.undone -= both
            self.here |= both

    def undo_import(self):
        for import_id in self.some(self.imports):
            self.assistant.transfer.undo(import_id)
            self.undone |= self.imports.pop(import_id)
            self.here -= self.undone

    def forget(self):
        for marker in self.some((self.here - self.gone) & self.spellings.keys()):
            facts = [fact.id for fact in self.assistant.facts.listed() if marker in fact.text]
            if facts and self.chance.random() < 0.5:
                notice = self.assistant.facts.forget(facts)
            else:
                (notice,) = self.assistant.send(f"Forget about {marker.lower()}").notices
            self.assistant.undo(notice.undo) if self.chance.random() < 0.2 else self.gone.add(marker)

    def learn(self):
        self.assistant.learning.run("facts")

    def set_the_clock(self):
        shift = self.chance.choice([-90, -1, 0, 1]) * 86400
        self.monkeypatch.setattr(time, "time", lambda: self.real_time() + shift)

    def back_up(self):
        path = self.assistant.backups.save_to(self.folder / f"backup {len(self.backups)}")
        self.backups.append((path, set(self.here), dict(self.imports)))

    def restore(self):
        for path, here, imports in [self.chance.choice(self.backups)] if self.backups else ():
            self.owner.restore(path)
            # A restore does not undo a deletion, and an import that was undone and not run again is one.
            self.imports = {import_id: both for import_id, both in imports.items() if not both & self.undone}
            self.here = here - self.undone

    def some(self, items):
        return [self.chance.choice(sorted(items))] if items else []

    def check(self):
        questions = [(f"What did I think of, and what is {each} spelt like?", None) for each in ("it", "my charm")]
        questions += [("And then?", chat.id) for chat in self.assistant.chats.listed()]
        prompts = "\n".join(self.assistant.context(*question).prompt for question in questions)
        seen = "\n".join([prompts, self.reader.everything_seen(), *map(prompt_text, self.owner.engine.requests)])
        assert [each for marker in self.gone for each in self.spellings[marker] if each in seen] == []
        assert [marker for marker in self.here - self.gone if marker not in prompts] == []

    @property
    def reader(self):
        return self.assistant._parts.runtime.reader()


@pytest.mark.parametrize("seed", range(int(os.environ.get("INGLENOOK_TEST_STORIES", "4"))))
def test_markers(owner, tmp_path, monkeypatch, seed):
    story = Story(owner, tmp_path, seed, monkeypatch)
    steps = [story.tell, story.bring_in, story.forget] * 2
    steps += [story.import_again, story.undo_import, story.learn, story.set_the_clock, story.back_up, story.restore]
    for step in [story.tell, story.bring_in, story.back_up, story.forget, *story.chance.choices(steps, k=STEPS)]:
        owner.engine.requests.clear()
        story.reader.asked.clear()
        step()
        story.check()
