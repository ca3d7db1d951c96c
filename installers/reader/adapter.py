"""Writes a tuned adapter as the GGUF file that llama.cpp loads."""

from pathlib import Path

import numpy as np
from gguf import MODEL_ARCH, MODEL_ARCH_NAMES, GGUFType, GGUFWriter, Keys, get_tensor_name_map
from numpy.typing import NDArray

_LAYERS = 12


def write_adapter(
    weights: dict[str, NDArray[np.float32]], alpha: float, target: Path, architecture: MODEL_ARCH = MODEL_ARCH.T5
) -> None:
    names = get_tensor_name_map(architecture, _LAYERS)
    writer = GGUFWriter(target.with_suffix(".new"), MODEL_ARCH_NAMES[architecture])
    writer.add_type(GGUFType.ADAPTER)
    writer.add_string(Keys.Adapter.TYPE, "lora")
    writer.add_float32(Keys.Adapter.LORA_ALPHA, alpha)
    for theirs, values in weights.items():
        layer, half, _ = theirs.removeprefix("base_model.model.").rsplit(".", 2)
        writer.add_tensor(f"{names.get_name(layer)}.weight.{half.lower()}", values.astype(np.float16))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    target.with_suffix(".new").replace(target)
