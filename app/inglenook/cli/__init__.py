"""The `inglenook` command."""

import io
import os
import sys

from inglenook.errors import InglenookError
from inglenook.process_privacy import keep_private


def main() -> None:
    keep_private()
    _use_utf8()
    try:
        from inglenook.cli.app import app

        app(prog_name="inglenook")
    except InglenookError as error:
        sys.exit(str(error))
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        sys.exit(f"{error.strerror or 'A file could not be used'}{where}. Check the file or folder and try again.")
    except Exception as error:
        if os.environ.get("INGLENOOK_DEBUG"):
            raise
        # Its text may quote a chat, so only its kind is shown.
        sys.exit(
            f"Inglenook met a fault of its own ({type(error).__name__}). What was saved is safe. "
            "Run the command again with INGLENOOK_DEBUG=1 for details to report."
        )


def _use_utf8() -> None:
    """Pipes on Windows, and any stream under the C locale, would otherwise fail on most of the world's text."""
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
