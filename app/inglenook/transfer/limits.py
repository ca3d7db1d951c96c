"""The limits on what an import reads, and its errors."""

from inglenook.errors import InglenookError

MB = 2**20
LONGEST_CONVERSATION = 128 * MB
LARGEST_SIDE_FILE = 128 * MB
# Past this many with no chat among them, the file is some other JSON.
MOST_ENTRIES_BEFORE_A_CHAT = 50_000
# Chat text packs about tenfold, and pictures not at all.
MOST_EXPANSION = 200
EXPANSION_ALLOWANCE = 256 * MB

PICK_INSTEAD = (
    "Choose the zip that ChatGPT, Claude or Google Takeout sent you, or the conversations.json inside it. "
    "If the export came in several parts, choose the part named Conversations."
)
DOWNLOAD_AGAIN = "Downloading the export again should bring the rest."


class TransferError(InglenookError):
    """An export cannot be read or written."""


class Damaged(Exception):
    """One file of an export cannot be read to its end. Its text completes "The file is ..."."""


def size_in_words(size: int) -> str:
    """The command line prints this as it was released. humanize would write "MiB", or count in thousands."""
    for unit, scale in (("GB", 2**30), ("MB", MB), ("KB", 2**10)):
        if size >= scale:
            return f"{size / scale:.1f}".removesuffix(".0") + f" {unit}"
    return f"{size} bytes"
