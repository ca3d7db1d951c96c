"""Trains the adapter and its head, in five minutes on one core. With --trial, scores them on rows left out instead."""

import random
import re
import sys
import zlib
from collections import Counter
from typing import Any

import numpy as np
import torch
from gguf import MODEL_ARCH
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from transformers import AutoModel, AutoTokenizer

from inglenook.memory.relevant_facts.subjects import ADAPTER, HEAD, LIKELY, as_asked
from inglenook.models.catalog import EMBEDDER, catalog
from reader.adapter import write_adapter
from subjects.rows import Row, Rows

_TUNED = r"encoder\.layer\.([4-9]|1\d)\..*(query|value|dense)"
_RANK, _PASSES, _BATCH, _PEAK_RATE, _FILLINGS = 8, 8, 32, 2e-3, 5
_FEWEST_USES = 45
# Unit vectors of this model lie close together, so the head needs large weights.
_SCALE = 20.0

Example = tuple[str, frozenset[str]]


class Tagger(torch.nn.Module):  # type: ignore[misc]  # PyTorch is not in the app's environment.
    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        base = catalog()[EMBEDDER]
        model = AutoModel.from_pretrained(base.repository, revision=base.revision, add_pooling_layer=False)
        self.labels = labels
        self.tokenizer = AutoTokenizer.from_pretrained(base.repository, revision=base.revision)
        self.encoder = get_peft_model(model, LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules=_TUNED))
        self.head = torch.nn.Linear(model.config.hidden_size, len(labels))
        torch.nn.init.constant_(self.head.bias, -3.0)

    def forward(self, texts: list[str]) -> Any:
        given = self.tokenizer(texts, padding=True, return_tensors="pt")
        summed = (self.encoder(**given).last_hidden_state * given["attention_mask"][..., None]).sum(1)
        return self.head(_SCALE * torch.nn.functional.normalize(summed))

    def wanted(self, examples: list[Example]) -> torch.Tensor:
        return torch.tensor([[float(label in labels) for label in self.labels] for _, labels in examples])


def train(tagger: Tagger, rows: Rows, chosen: list[Row]) -> None:
    chance = random.Random(0)
    batches = [batch for _ in range(_PASSES) for batch in _batches(rows, chosen, chance)]
    optimiser = torch.optim.AdamW([weight for weight in tagger.parameters() if weight.requires_grad])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _PEAK_RATE, len(batches), pct_start=0.1)
    tagger.train()
    for done, batch in enumerate(batches):
        scores = tagger([text for text, _ in batch])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            scores, tagger.wanted(batch), pos_weight=torch.tensor(3.0)
        )
        loss.backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if done % 50 == 0:
            print(f"{done / len(batches):.0%}, loss {loss.item():.3f}", flush=True)
    tagger.eval()


def score(tagger: Tagger, rows: list[Row]) -> None:
    for kind in ("message", "fact"):
        examples = [(as_asked(kind, row.text), row.labels) for row in rows if row.kind == kind]
        with torch.no_grad():
            found = tagger([text for text, _ in examples]).sigmoid() >= LIKELY
        wanted = tagger.wanted(examples).bool()
        right = int((found & wanted).sum())
        print(f"{kind}s: found {right} of {int(wanted.sum())} labels, and {int(found.sum()) - right} wrong ones")


def save(tagger: Tagger) -> None:
    weights = {key: value.numpy() for key, value in get_peft_model_state_dict(tagger.encoder).items()}
    write_adapter(weights, 2 * _RANK, ADAPTER, MODEL_ARCH.BERT)
    head = {name: value.numpy() for name, value in tagger.head.state_dict().items()}
    np.savez(HEAD, labels=np.array(tagger.labels), weights=_SCALE * head["weight"], bias=head["bias"])


def _batches(rows: Rows, chosen: list[Row], chance: random.Random) -> list[list[Example]]:
    """Texts of like lengths go together, so that little time is spent on padding."""
    asides = [row.text for row in chosen if row.kind == "message" and not (row.labels or row.has_gaps)]
    plain = [row for row in chosen for _ in range(_FILLINGS if row.has_gaps else 1)]
    uses = Counter((row.kind, label) for row in plain for label in row.labels)
    examples = []
    for row in plain:
        # A label with few rows would be learned too faintly.
        rarest = min((uses[row.kind, label] for label in row.labels), default=_FEWEST_USES)
        for _ in range(max(1, int(_FEWEST_USES / rarest + chance.random()))):
            text = rows.filled(row, chance)
            if row.kind == "message" and "more" not in row.labels and chance.random() < 0.08:
                text = f"{chance.choice(asides)} {text}"
            if chance.random() < 0.25:
                text = re.sub(r"[,.!?](?= |$)|'(?!s\b)", "", text)
            examples.append((as_asked(row.kind, text), row.labels))
    examples.sort(key=lambda example: len(example[0]) + chance.uniform(0, 14))
    batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
    chance.shuffle(batches)
    return batches


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.manual_seed(0)
    everything, is_trial = Rows(), "--trial" in sys.argv
    left_out = [
        row for row in everything.all if is_trial and not row.has_gaps and zlib.crc32(row.text.encode()) % 6 == 0
    ]
    made = Tagger(sorted({label for row in everything.all for label in row.labels}))
    train(made, everything, [row for row in everything.all if row not in left_out])
    if is_trial:
        score(made, left_out)
    else:
        save(made)
