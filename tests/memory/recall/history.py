"""An invented history in the manner of real assistant chats, and helpers for looking things up in it."""

import re
import zlib
from datetime import datetime

import numpy as np

from inglenook.memory.recall import Query
from inglenook.work import Work
from tests.support import add_chat

NOW = datetime(2025, 9, 17, 12).timestamp()

WINE = """Roast lamb suits a red with some grip. Here are three to look for:

1. **Rioja Reserva** from Muga: soft, oaky and easy to find. Open it an hour before you eat, and serve it a little cool.
2. **Crozes-Hermitage**: peppery Syrah that picks up the rosemary. Younger bottles are fine and cost less.
3. **Xinomavro** from Naoussa, if you want something less familiar; it has plenty of acidity for the fat.

For guests who do not drink, pomegranate juice with soda water does much the same job at the table.

Let me know your budget and I can narrow it down further. Enjoy the dinner, and give the meat time to rest!"""

SCRIPT = """You can do that with pathlib:

```python
from pathlib import Path

def rename_photos(folder):
    for number, photo in enumerate(sorted(Path(folder).glob("*.jpg")), 1):
        photo.rename(photo.with_name(f"holiday_{number:03}.jpg"))
```

Run it on a copy first."""

CHATS = [
    ((2024, 11, 2), "I live in Leeds and I need a good running route.", "The canal towpath is flat and quiet."),
    ((2025, 1, 20), "Write a script that renames my photos in order.", SCRIPT),
    ((2025, 2, 8), "What is the capital of Australia?", "The capital of Australia is Canberra."),
    ((2025, 3, 14), "Which wine goes with roast lamb?", WINE),
    ((2025, 4, 3), "My beagle Tuppence keeps chewing the sofa.", "Give her a frozen chew toy and a longer walk."),
    ((2025, 5, 9), "How do I boil an egg?", "Lower it into boiling water for seven minutes, then cool it."),
    ((2025, 6, 21), "Which wine for a fish supper?", "Try a Picpoul de Pinet, well chilled."),
    ((2025, 7, 30), "We moved, so I live in Bristol now. Any good parks?", "Ashton Court is large and close by."),
    ((2025, 8, 12), "My sister Ottoline is a vet. Gift ideas?", "A good head torch, or a warm flask for night calls."),
    ((2025, 9, 10), "Help me word a complaint about a late parcel.", "Dear Sir or Madam, my parcel is ten days late."),
]


def fill(vault):
    for day, *texts in CHATS:
        add_chat(vault, *texts, when=datetime(*day, 12).timestamp())


def count(text):
    return len(text.encode()) // 4


def ask(recall, text, budget=400, **details):
    return recall.lookup(Query(text, NOW, budget, **details), count)


def index(recall):
    while recall.index_step(Work()):
        pass


class WordEmbedder:
    """Texts are near when they share words, and "hound" means "beagle"."""

    def __init__(self, name="words", size=256):
        self.name, self.size = name, size
        self.seen = []
        self.meanwhile = lambda: None

    def embed_passages(self, texts, work=None):
        self.seen += texts
        self.meanwhile()
        return self.embed_queries(texts)

    def embed_queries(self, texts):
        vectors = np.array(
            [sum(map(self._word, re.findall(r"\w{4,}", text.lower())), self._word("") / 9) for text in texts]
        )
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    def _word(self, word):
        return np.random.default_rng(zlib.crc32(word.replace("hound", "beagle").encode())).normal(size=self.size)
