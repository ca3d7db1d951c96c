"""Install this system's packages from dist/, under an awkward name, and try every part that freezing can break.

Usage: python -m tests.packages.smoke [small] [offline]

On Windows this really installs and uninstalls, so run it where Inglenook is not in use.
"""

import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil

from tests.mock_server import MockServer
from tests.packages import attachments
from tests.packages.installed import AWKWARD, SAMPLE, Installed, built, expect, unpack_deb, wait_until

_SECRET_SERVICE = 'printf secret | gnome-keyring-daemon --unlock --components=secrets >/dev/null 2>&1 && exec "$@"'


def check(app, folder, offline):
    """`folder` is for scratch files."""
    found = app.json("doctor")
    expect("CPU" in found.get("Back end", ""), f"the engine starts: {found.get('Back end')}", found)
    if not offline:
        app.out("models", "get", "smollm2-135m")
        app.out("models", "use", "smollm2-135m")
    expect(app.json("import", SAMPLE)["imported"] == 3, "an export is imported")
    app.ask("Remember that my kayak is called Sorrel")
    reply = app.ask("What is the kayak called?")
    expect("Sorrel" in reply, "a later chat knows a fact", reply)
    app.out("memory", "learn", "--only", "index")
    prompt = app.json("context", "What did I tell you about my bread not rising?")["prompt"]
    expect("rye flour" in prompt, "an old chat is recalled", prompt)
    layers = {each["name"]: each["text"] for each in app.json("context", "Which floor is my flat on?")["layers"]}
    expect("Danube" not in layers["recall"], "the ranker leaves out a chat that only shares a word", layers)
    app.ask("I work as a carpenter.")
    learned = " ".join(fact["text"] for fact in app.json("memory", "learn", "--only", "facts")["learned"])
    expect("carpenter" in learned, "the reader learns a fact", learned)
    app.out("memory", "add", "The user is vegan.")
    prompt = app.json("context", "Suggest a dinner.")["prompt"]
    expect("I am vegan" in prompt, "the subjects adapter puts a fact beside a message", prompt)
    _check_backup(app, folder)
    # These read many tokens and test no model, so a stand-in answers.
    with _served(app) as served:
        expect(served.json("ask", "Hello")["reply"] == "Very well.", "a server answers")
        attachments.check(served, folder)
        _check_workings(served, folder)
    _check_window(app)


def _check_backup(app, folder):
    app.out("export", folder / "export.zip")
    app.out("backup", backup := folder / "copy.inglenook-backup")
    elsewhere = replace(app, home=folder / "restored")
    elsewhere.out("restore", backup)
    expect("Sorrel" in elsewhere.out("memory", "list"), "a backup is restored in an empty home")


@contextmanager
def _served(app):
    server = MockServer()
    try:
        yield replace(app, variables={**app.variables, "INGLENOOK_MODEL": server.address})
    finally:
        server.stop()


def _check_workings(app, folder):
    """Each loads a library that nothing else does."""
    (page := folder / "fares.html").write_text("<table><tr><th>Trip<th>Fare<tr><td>Out<td>12<tr><td>Back<td>9</table>")
    for wanted, *question in (
        ("156", "twelve times thirteen"),
        ("Sunday", "what day is 4 July 2027"),
        ("8.05", "5 miles in km"),
        ("180 m²", "total area", "--attach", attachments.WRITTEN / "struck.xls"),
        ("21", "total fare", "--attach", page),
    ):
        notices = str(app.json("ask", *question)["notices"])
        expect(wanted in notices, f"“{question[0]}” is worked out", notices)


def _check_window(app):
    """The window starts an engine once it is on screen."""
    program = app.program.with_stem("inglenook-window")
    command = [*app.through, program] if program.exists() else [app.program]
    others = set(_engines())
    with subprocess.Popen(command, env=app.environment()) as window:
        try:
            wait_until(lambda: window.poll() is not None or set(_engines()) - others, "the window")
            expect(window.poll() is None, "the window opens and starts its engine")
        finally:
            window.kill()
    wait_until(lambda: not set(_engines()) - others, "the engine to end with the window")


def _engines():
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if {"--engine-process", "inglenook.engine.child"} & set(process.cmdline()):
                yield process.pid


def with_keychain(app, folder):
    """The same app with no passphrase and a home of its own. On Linux its keychain is one of its own too."""
    app = replace(app, home=folder / "keychain", variables={**app.variables, "INGLENOOK_PASSPHRASE": None})
    if app.program.suffix != ".exe" and sys.platform == "linux":
        app.through = ("dbus-run-session", "--", "sh", "-c", _SECRET_SERVICE, "sh")
        app.variables = {**app.variables, "HOME": folder, "XDG_RUNTIME_DIR": folder, "XDG_DATA_HOME": None}
    return app


def check_keychain(app, folder):
    app = with_keychain(app, folder)
    app.out("memory", "add", "The user keeps bees.")
    expect(app.json("doctor")["Ways in"] == "keychain, recovery", "the system's keychain opens a vault")
    app.out("erase", "--yes")


@contextmanager
def _on_linux(suffix, folder):
    yield unpack_deb(f"inglenook{suffix}_*.deb", folder)


@contextmanager
def _on_windows(suffix, folder):
    # NSIS wants these paths last and unquoted.
    subprocess.run(f'"{built(f"Inglenook{suffix}-[0-9]*.exe")}" /S /D={folder}', check=True)
    yield folder / "inglenook.exe"
    subprocess.run([folder / "Uninstall.exe", "/S"], check=True)
    wait_until(lambda: not folder.exists(), "the uninstaller to remove its folder")


@contextmanager
def _on_macos(suffix, folder):
    volume = folder.with_name("volume")
    image = built(f"Inglenook{suffix}-[0-9]*.dmg")
    subprocess.run(["hdiutil", "attach", "-nobrowse", "-mountpoint", volume, image], check=True)
    shutil.copytree(volume / "Inglenook.app", folder / "Inglenook.app", symlinks=True)
    subprocess.run(["hdiutil", "detach", "-force", volume], check=True)
    yield folder / "Inglenook.app" / "Contents" / "MacOS" / "inglenook"


def main(editions):
    install = {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_linux)
    for edition in editions:
        print(f"The {edition} edition")
        with tempfile.TemporaryDirectory(prefix=AWKWARD) as name:
            folder = Path(name)
            with install("-offline" if edition == "offline" else "", folder / "app") as program:
                app = Installed(program, folder / "home")
                check(app, folder, edition == "offline")
                check_keychain(app, folder)


if __name__ == "__main__":
    main(sys.argv[1:] or ["small", "offline"])
