"""Writes resources/words/english.txt from SmolLM2's vocabulary: .venv/bin/python installers/words.py MODEL.gguf

A vocabulary lists its tokens in the order that they were merged, which is roughly the commonest first.
"""

import re
import sys
from pathlib import Path

from inglenook.models.gguf_header import read_header
from inglenook.paths import resource

if __name__ == "__main__":
    tokens = read_header(Path(sys.argv[1])).array("tokenizer.ggml.tokens")
    words = [token[1:] for token in tokens if re.fullmatch("Ġ[a-z]{2,}", token)]
    resource("words", "english.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
