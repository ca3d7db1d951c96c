"""Fails if a file under FOLDER holds WORD or is open to others: python -m tests.safety.search FOLDER WORD"""

import sys
from contextlib import suppress
from pathlib import Path

folder, word = Path(sys.argv[1]), sys.argv[2].lower()
for path in folder.rglob("*"):
    with suppress(FileNotFoundError):
        data = path.name.lower().encode() + (path.read_bytes().lower() if path.is_file() else b"")
        assert not any(word.encode(encoding) in data for encoding in ("utf-8", "utf-16-le")), f"{path} holds it"
        assert not path.stat().st_mode & 0o077, f"{path} is open to others"
