"""The publisher's side of conversion.py, which runs this in an environment that has PyTorch and Transformers."""

import json
import sys

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer


def widen_in_turn(model):
    """The sums are done in float32, with one layer at a time taking that much memory."""

    def widen(layer, *_):
        layer.float()

    def narrow(layer, *_):
        layer.bfloat16()

    for part in (model.model.embed_tokens, model.model.norm, model.lm_head):
        part.float()
    for layer in model.model.layers:
        layer.register_forward_pre_hook(widen)
        layer.register_forward_hook(narrow)


def main(folder, target):
    asked, tokenizer = json.load(sys.stdin), AutoTokenizer.from_pretrained(folder)
    if "/system_override" in tokenizer.chat_template:
        asked["chat"][0]["content"] += "/system_override"
    chat = tokenizer.apply_chat_template(
        asked["chat"], tokenize=False, add_generation_prompt=True, enable_thinking=False
    )
    answers = {f"awkward {at}": tokenizer.encode(text) for at, text in enumerate(asked["awkward"])}
    prompts = [tokenizer.encode(text) for text in [*asked["texts"], chat]]
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    widen_in_turn(model)
    # No token sees what follows it, so padding at the end changes nothing.
    padded = torch.nn.utils.rnn.pad_sequence([torch.tensor(tokens) for tokens in prompts], batch_first=True)
    with torch.no_grad():
        logits = model(padded).logits.numpy()
    for at, tokens in enumerate(prompts):
        answers |= {f"tokens {at}": tokens, f"logits {at}": logits[at, : len(tokens)]}
    np.savez(target, **answers)


if __name__ == "__main__":
    main(*sys.argv[1:])
