"""Reading a GGUF file's header. `gguf.GGUFReader` takes seconds over a vocabulary; this steps over it."""

import hashlib
import math
import mmap
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel

_SCALARS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
_STRING, _ARRAY = 8, 9
_LENGTH = struct.Struct("<Q")

# Far above any real model, and low enough that a corrupt count is refused at once.
_MOST_ENTRIES = 65_536
_LONGEST_ARRAY = 4_000_000
_LONGEST_STRING = 64 << 20
_MOST_DIMENSIONS = 4

# Bits per weight by ggml type. Other types count as one bit, which still bounds the file's length from below.
BITS_PER_WEIGHT = {
    0: 32, 1: 16, 2: 4.5, 3: 5, 6: 5.5, 7: 6, 8: 8.5, 10: 2.625, 11: 3.4375, 12: 4.5, 13: 5.5, 14: 6.5625,
    20: 4.5, 23: 4.25, 30: 16, 39: 4.25,
}  # fmt: skip
_SAMPLES, _SAMPLE_SIZE = 8, 4096


@dataclass(frozen=True)
class Array:
    """Where an array lies in the file. `Header.array` reads it."""

    kind: int
    count: int
    offset: int


@dataclass(frozen=True)
class Header:
    """`fingerprint` hashes the header and samples of the weights, so it tells fine-tunes apart and survives a move."""

    path: Path
    size: int
    values: dict[str, Any]
    tensor_bytes: dict[str, int]
    fingerprint: str

    def number(self, key: str, default: int = 0) -> int:
        value = self.values.get(key)
        return value if isinstance(value, int) else default

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return value if isinstance(value, str) else ""

    def array(self, key: str, start: int = 0, count: int = _LONGEST_ARRAY) -> list[Any]:
        """Some or all items of an array; none if the key holds no array."""
        array = self.values.get(key)
        if not isinstance(array, Array) or not 0 <= start < array.count:
            return []
        count = min(count, array.count - start)
        with _open(self.path) as cursor:
            cursor.position = array.offset
            cursor.skip(array.kind, start)
            return cursor.strings(count) if array.kind == _STRING else list(cursor.numbers(_SCALARS[array.kind], count))


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self.position = 0

    def numbers(self, code: str, count: int = 1) -> tuple[Any, ...]:
        layout = struct.Struct(f"<{count}{code}")
        values = layout.unpack_from(self.data, self.position)
        self.position += layout.size
        return values

    def count(self, code: str, limit: int) -> int:
        value: int = self.numbers(code)[0]
        if value > limit:
            raise ValueError("A count is out of range.")
        return value

    def strings(self, count: int = 1) -> list[str]:
        data, position, length_at = self.data, self.position, _LENGTH.unpack_from
        found = []
        for _ in range(count):
            start = position + 8
            position = start + length_at(data, position)[0]
            if position - start > _LONGEST_STRING:
                raise ValueError("A string is too long.")
            found.append(data[start:position].decode("utf-8", "replace"))
        self.position = position
        return found

    def skip(self, kind: int, count: int) -> None:
        if kind != _STRING:
            self.position += count * struct.calcsize(f"<{_SCALARS[kind]}")
            return
        data, position, length_at = self.data, self.position, _LENGTH.unpack_from
        for _ in range(count):
            position += 8 + length_at(data, position)[0]
        self.position = position

    def value(self) -> Any:
        (kind,) = self.numbers("I")
        if kind == _STRING:
            return self.strings()[0]
        if kind != _ARRAY:
            return self.numbers(_SCALARS[kind])[0]
        array = Array(self.numbers("I")[0], self.count("Q", _LONGEST_ARRAY), self.position)
        self.skip(array.kind, array.count)
        return array

    def tensor(self) -> tuple[str, int, int]:
        """A tensor's name, where it starts within the weights, and its size."""
        (name,) = self.strings()
        shape = self.numbers("Q", self.count("I", _MOST_DIMENSIONS))
        (kind,), (offset,) = self.numbers("I"), self.numbers("Q")
        return name, offset, int(math.prod(shape) * BITS_PER_WEIGHT.get(kind, 1) / 8)


def read_header(path: Path) -> Header:
    """Read the metadata, and check that the file is long enough to hold the weights it lists."""
    with _open(path) as cursor:
        if cursor.numbers("I")[0] not in (2, 3):
            raise NotAChatModel(f"{path.name} is in a GGUF version that Inglenook cannot read. Choose another file.")
        tensor_count, value_count = cursor.count("Q", _MOST_ENTRIES), cursor.count("Q", _MOST_ENTRIES)
        values = {cursor.strings()[0]: cursor.value() for _ in range(value_count)}
        tensors = [cursor.tensor() for _ in range(tensor_count)]
        size = len(cursor.data)
        padding = -cursor.position % values.get("general.alignment", 32) if tensors else 0
        if cursor.position + padding + max((start + length for _, start, length in tensors), default=0) > size:
            raise ValueError("The weights are cut off.")
        lengths = {name: length for name, _, length in tensors}
        return Header(path, size, values, lengths, _fingerprint(cursor.data, cursor.position))


def _fingerprint(data: mmap.mmap, header_end: int) -> str:
    digest = hashlib.sha256(data[:header_end])
    for sample in range(1, _SAMPLES + 1):
        end = header_end + (len(data) - header_end) * sample // _SAMPLES
        digest.update(data[max(0, end - _SAMPLE_SIZE) : end])
    return digest.hexdigest()[:16]


@contextmanager
def _open(path: Path) -> Iterator[_Cursor]:
    """A cursor just past the magic number. Whatever goes wrong while reading becomes an error for the user."""
    try:
        if path.exists() and not path.is_file():
            raise NotAChatModel(f"{path} is a folder or a device, not a model. Choose a file that ends in .gguf.")
        with path.open("rb") as file:
            if not b"GGUF".startswith(file.read(4)):
                raise NotAChatModel(f"{path.name} is not a GGUF model. Choose a chat model in GGUF format (.gguf).")
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                cursor = _Cursor(data)
                cursor.position = 4
                yield cursor
    except FileNotFoundError:
        raise ModelMissing(f"The model file {path} is missing. Put it back, or choose another model.") from None
    except OSError as error:
        raise ModelMissing(
            f"The model file {path} could not be read: {error.strerror}. Check its permissions or choose another model."
        ) from error
    except (struct.error, ValueError, KeyError, TypeError, ArithmeticError) as error:
        raise ModelDamaged(
            f"The model file {path.name} is damaged or was cut off. Download it again, or choose another model."
        ) from error
