"""Where the installed app starts. Its two programs, the command line and the window, are both made from this file."""

import os
import sys
from pathlib import Path

from inglenook.paths import DOCUMENT_FLAG, ENGINE_FLAG, WINDOW_PROGRAM


def main() -> None:
    if sys.argv[1:] == [ENGINE_FLAG]:
        from inglenook.engine import child

        child.main()
        return
    if sys.argv[1:] == [DOCUMENT_FLAG]:
        from inglenook.documents.child import main as read_one_file

        read_one_file()
        return
    _restore_environment()
    if Path(sys.executable).stem == WINDOW_PROGRAM:
        from inglenook.process_privacy import keep_private

        keep_private()
        from inglenook.ui.app import run

        sys.exit(run())
    from inglenook import cli

    cli.main()


def _restore_environment() -> None:
    """A browser opened from a link must not be handed the app's own libraries. This process has already found them."""
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    # So an engine process has to set its own up again.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    main()
