"""Tunes one LoRA adapter on one core. It saves as it goes, and goes on from there, with any new rows first."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from transformers import AutoTokenizer, T5ForConditionalGeneration

from inglenook.memory.reading import protocol
from inglenook.models.catalog import READER, catalog
from reader import examples
from reader.adapter import write_adapter

# The lowest layers of the encoder stay as they are, which saves a seventh of the time.
_TUNED = r"(encoder\.block\.([4-9]|1\d)|decoder\.block\.\d+)\..*\.(q|k|v|o|wi_0|wi_1|wo)"
_PEAK_RATE = 1e-3
_WARMING_TOKENS = 8_000
_BATCH_TOKENS = 380
_BATCHES_PER_STEP = 2
_DUE_PER_ROUND, _MIXED_IN_PER_ROUND = 280, 170
_IGNORED = -100

Pair = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Recipe:
    examples: Callable[[random.Random], Iterator[examples.Example]]
    rank: int
    tokens: int


RECIPES = {
    protocol.WRITER: Recipe(examples.for_writer, rank=16, tokens=1_100_000),
    protocol.JUDGE: Recipe(examples.for_judge, rank=12, tokens=1_500_000),
    protocol.DIGESTER: Recipe(examples.for_digester, rank=4, tokens=430_000),
}


def tune(name: str, folder: Path) -> Path:
    """Returns the adapter's file. It and the checkpoint are written to `folder` after every round."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    recipe, base, checkpoint = RECIPES[name], catalog()[READER], folder / f"{name}.pt"
    tokenizer = AutoTokenizer.from_pretrained(base.repository, revision=base.revision)
    model = T5ForConditionalGeneration.from_pretrained(
        base.repository, revision=base.revision, dropout_rate=0.0, dense_act_fn="gelu_pytorch_tanh", use_cache=False
    )
    for weight in model.parameters():
        weight.data = weight.data.clone()  # As mapped from the file they are misaligned, and copied at every use.
    model = get_peft_model(model, LoraConfig(r=recipe.rank, lora_alpha=2 * recipe.rank, target_modules=_TUNED))
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done, uses = 0, Counter[str]()
    if checkpoint.exists():
        state = torch.load(checkpoint)
        set_peft_model_state_dict(model, state["weights"])
        optimiser.load_state_dict(state["optimiser"])
        done, uses = state["done"], Counter(state["uses"])

    while done < recipe.tokens:
        started, before, chance, losses = time.monotonic(), done, random.Random(done), []
        chosen = _least_used(list(recipe.examples(chance)), uses, chance)
        ends = name != protocol.JUDGE  # The judge's answers are read at fixed places, so it never learns to stop.
        pairs = [(tokenizer.encode(e.question), tokenizer.encode(e.answer, add_special_tokens=ends)) for e in chosen]
        batches = _batches(pairs, chance)
        for start in range(0, len(batches), _BATCHES_PER_STEP):
            for batch in batches[start : start + _BATCHES_PER_STEP]:
                loss = _loss(model, batch)
                loss.backward()
                losses.append(loss.item())
                done += sum(len(question) + len(answer) for question, answer in batch)
            rate = _PEAK_RATE * min(done / _WARMING_TOKENS, 1, max(0.02, 1.5 * (1 - done / recipe.tokens)))
            optimiser.param_groups[0]["lr"] = rate
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            optimiser.zero_grad()
        uses.update(example.name for example in chosen)
        tuned = get_peft_model_state_dict(model)
        state = {"weights": tuned, "optimiser": optimiser.state_dict(), "done": done, "uses": dict(uses)}
        torch.save(state, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        write_adapter({key: value.numpy() for key, value in tuned.items()}, 2 * recipe.rank, folder / f"{name}.gguf")
        pace = (done - before) / (time.monotonic() - started)
        print(
            f"{name}: {done / recipe.tokens:.0%}, loss {sum(losses) / len(chosen):.3f}, {pace:.0f} tokens/s", flush=True
        )
    return folder / f"{name}.gguf"


def _least_used(found: list[examples.Example], uses: Counter[str], chance: random.Random) -> list[examples.Example]:
    """Each example comes round at its own moment in a pass, and the more often the larger its share.

    New rows are due first. Some others are mixed in, or the old lessons would fade while the new ones catch up.
    """
    due = {each.name: (uses[each.name] + random.Random(each.name).random()) / each.share for each in found}
    queue = sorted(found, key=lambda each: due[each.name] + 0.3 * chance.random())
    first, others = queue[:_DUE_PER_ROUND], queue[_DUE_PER_ROUND:]
    return first + chance.choices(others, [each.share for each in others], k=_MIXED_IN_PER_ROUND)


def _batches(pairs: list[Pair], chance: random.Random) -> list[list[Pair]]:
    """Examples of like lengths go together, so that little time is spent on padding."""
    batches: list[list[Pair]] = [[]]
    for pair in sorted(pairs, key=lambda pair: (min(len(pair[1]) // 7, 3), len(pair[0]))):
        longest = max(len(question) + len(answer) for question, answer in [*batches[-1], pair])
        if batches[-1] and longest * (len(batches[-1]) + 1) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(pair)
    chance.shuffle(batches)
    return batches


def _loss(model: Any, batch: list[Pair]) -> torch.Tensor:
    def padded(rows: list[list[int]], filler: int) -> torch.Tensor:
        return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, filler)

    questions, answers = padded([pair[0] for pair in batch], 0), padded([pair[1] for pair in batch], _IGNORED)
    given = model.prepare_decoder_input_ids_from_labels(answers)
    logits = model(input_ids=questions, attention_mask=questions != 0, decoder_input_ids=given).logits
    losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1), answers.flatten(), reduction="none").view_as(
        answers
    )
    # The first token is the decision, so it counts double.
    return losses[:, 0].sum() + 0.5 * losses[:, 1:].sum()
