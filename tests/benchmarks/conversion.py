"""A converted chat model against its publisher's weights, tokeniser and chat template, run by Transformers.

Usage: python -m tests.benchmarks.conversion FOLDER [--model smollm3-3b] [--python PYTHON]

FOLDER holds the publisher's files that the catalog lists. PYTHON has PyTorch and Transformers; by default it is the one
that installers/train.py sets up.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from inglenook.engine.interface import Turn
from inglenook.engine.native import LlamaContext, Model
from inglenook.engine.template import ChatTemplate
from inglenook.engine.tokens import PromptTokenizer
from inglenook.models.catalog import RECOMMENDED
from inglenook.models.counting import TokenCounter
from inglenook.models.info import read_model_info
from tests.conftest import kept_model

MOST_DIVERGENCE, LEAST_AGREEMENT = 0.2, 0.8
TEXTS = [
    "Rinse the lentils, cover them with cold water and simmer for twenty minutes, until they are soft.",
    "Mein Bruder wohnt seit zwei Jahren in Bremen und fährt jeden Tag mit dem Rad zur Arbeit.",
    "for name in sorted(prices):\n    print(name, prices[name] * 2)",
]
CHAT = [
    Turn("system", "Answer briefly and kindly."),
    Turn("user", "My train is at nine."),
    Turn("assistant", "Then leave home in good time. Where are you going?"),
    Turn("user", "To York. When is my train?"),
]
AWKWARD = [
    "",
    " ",
    "  two  spaces,\ttabs\t\tand a trailing one ",
    "lines\r\nfrom Windows\n\n\n   indented\n",
    "I'LL say she's, they'RE and it’s",
    "1234567890 3.14159 1,000,000 ٣٤٥ ½ ²",
    "naïve cafe\u0301 Straße İstanbul ǅ",
    "猫が好きです。我喜欢猫 고양이",
    "Привет, мир! مرحبا بالعالم नमस्ते दुनिया",
    "Tôi làm việc ở Việt Nam, nhiều điều hợp lý",
    "👩‍👩‍👧 🇳🇱 🛶🛶 ❤️",
    "no\u00a0break\u200bzero\u2028line\ufeff\x00\x1b[0m",
    "https://example.org/a_b?c=1&d=%20#e C:\\Users\\me",
    "a" * 300 + "!" * 70 + " " * 70,
]


def publishers(python, folder):
    """Their tokens for the awkward texts, and their tokens and logits for the others and the chat."""
    chat = [{"role": turn.role, "content": turn.text} for turn in CHAT]
    with tempfile.TemporaryDirectory() as scratch:
        saved, script = Path(scratch, "answers.npz"), Path(__file__).with_name("conversion_peer.py")
        asked = json.dumps({"awkward": AWKWARD, "texts": TEXTS, "chat": chat})
        subprocess.run([python, "-P", script, folder, saved], input=asked, text=True, check=True)
        with np.load(saved) as answers:
            return dict(answers)


def our_logits(context, tokens):
    context.remove(0)
    context.decode([(token, at, 0, True) for at, token in enumerate(tokens)])
    return np.array([context.logits(back) for back in reversed(range(len(tokens)))])


def log_odds(logits):
    return logits - np.logaddexp.reduce(logits.astype(np.float64), axis=1, keepdims=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--model", default=RECOMMENDED)
    parser.add_argument("--python", default=Path("build", "reader", ".venv", "bin", "python"))
    options = parser.parse_args()
    theirs, info = publishers(options.python, options.folder), read_model_info(kept_model(options.model))
    model, counter = Model(info.path, info.name), TokenCounter(info)

    wanted = [theirs[f"awkward {at}"].tolist() for at in range(len(AWKWARD))]
    same = sum(model.tokenize(text) == tokens for text, tokens in zip(AWKWARD, wanted, strict=True))
    counted = sum(counter.count(text) == len(tokens) for text, tokens in zip(AWKWARD, wanted, strict=True))
    print(f"Of {len(AWKWARD)} awkward texts, {same} have the same tokens and {counted} are counted exactly.")
    prompts = [model.tokenize(text) for text in TEXTS]
    prompts.append(PromptTokenizer(model, info.chat_template).tokenize(ChatTemplate(info).prompt(CHAT)))
    if any(tokens != theirs[f"tokens {at}"].tolist() for at, tokens in enumerate(prompts)):
        sys.exit("A text or the chat is laid out in other tokens than the publisher's.")

    longest = max(map(len, prompts))
    context = LlamaContext(model, 256, sequences=longest, batch_size=longest)  # It has as many outputs as sequences.
    ours = log_odds(np.concatenate([our_logits(context, tokens) for tokens in prompts]))
    exact = log_odds(np.concatenate([theirs[f"logits {at}"] for at in range(len(prompts))]))
    divergences, agreed = (np.exp(exact) * (exact - ours)).sum(axis=1), ours.argmax(axis=1) == exact.argmax(axis=1)
    in_five = (ours > ours[np.arange(len(ours)), exact.argmax(axis=1)][:, None]).sum(axis=1) < 5
    print(f"At {len(ours)} places, their likeliest token is ours at {agreed.sum()}, in our top 5 at {in_five.sum()}.")
    print(f"KL divergence: mean {divergences.mean():.3f}, median {np.median(divergences):.3f} nats.")
    if same < len(AWKWARD) or divergences.mean() > MOST_DIVERGENCE or agreed.mean() < LEAST_AGREEMENT:
        sys.exit("That is too far from the publisher's model.")


if __name__ == "__main__":
    main()
