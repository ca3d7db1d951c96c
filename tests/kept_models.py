"""Where the tests keep their models. Setup runs this file by its path, so it imports nothing from the tests."""

import os
from pathlib import Path

import platformdirs

KEPT_MODELS = Path(os.environ.get("INGLENOOK_TEST_MODELS") or platformdirs.user_cache_path("inglenook-models"))
