"""A new user's first day, with the offline .deb in a minimal Debian that has no Python and no network.

Usage, as root: python -m tests.packages.journey

It works the real window, and leaves pictures of it in build/screenshots. See screen.py and debian.py for what it needs.
"""

import configparser
import re
import shlex
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.packages.debian import HOME, Debian
from tests.packages.installed import PASSPHRASE, Installed, built, expect, wait_until
from tests.packages.screen import virtual_screen
from tests.transfer.exports import conversation, zipped

LESSON = "A circle covers $$A = \\pi r^2$$\n\n```python\ndef area(radius):\n    return 3.14 * radius**2\n```"


def install(debian, app):
    debian.install(built("inglenook-offline_*.deb"))
    packages = debian.as_root("dpkg-query", "--show", "--showformat", "${Package}\n")
    expect("python" not in packages, "apt installs it, and the system has no Python", packages)
    debian.require_no_network()
    expect(app.json("models", "list")[0]["installed"], "the starter is there")


@contextmanager
def launched(debian, screen):
    launcher = configparser.ConfigParser()
    launcher.read(debian.outside("/usr/share/applications/inglenook.desktop"), encoding="utf-8")
    command = shlex.split(launcher["Desktop Entry"]["Exec"])
    with subprocess.Popen([*debian.as_user(f"DISPLAY={screen.display}"), *command]) as process:
        try:
            yield
            screen.press("ctrl+q")
            expect(process.wait(60) == 0, "it quits")
        finally:
            process.kill()


def first_run(screen):
    screen.wait_for("Welcome to Inglenook")
    screen.picture("1-welcome")
    screen.enter(f"{PASSPHRASE}\t{PASSPHRASE}")
    screen.click("somewhere safe")
    screen.press("Return")
    screen.wait_for("Fits this computer")
    screen.picture("2-model")
    screen.press("Return")
    screen.wait_for("Bring your history")
    screen.press("Return")
    wait_until(lambda: screen.has_window("^Inglenook$"), "the main window")
    print("ok  the first run needs no download")


def chat(screen):
    screen.wait_for("New chat")
    screen.enter("What is the capital of France?")
    screen.wait_for("Paris")
    screen.enter("Remember that my kayak is called Sorrel")
    screen.wait_for("Undo")
    screen.picture("3-chat")


def come_back(screen):
    screen.wait_for("Welcome back")
    screen.enter(PASSPHRASE)
    screen.wait_for("New chat")
    screen.press("ctrl+n")
    screen.enter("What is my kayak called?")


def bring_history(debian, screen):
    export = HOME / "export.zip"
    chats = [conversation("lesson", "How much does a circle cover?", LESSON, title="Circle lesson")]
    debian.outside(export).write_bytes(zipped({"conversations.json": chats}))
    screen.press("alt+f")
    screen.click("Import chats")
    screen.wait_for("Bring your chats")
    screen.press("Return")
    wait_until(lambda: screen.has_window("Choose your export"), "the file dialog")
    screen.enter("~/export.zip")
    screen.wait_for("Ready to import")
    screen.press("Return")
    screen.wait_for("Import finished")
    screen.press("Escape")
    screen.click("Circle lesson")
    screen.wait_for("How much does")
    screen.picture("5-imported")


def wipe(screen):
    screen.press("ctrl+shift+m")
    screen.wait_for("About you")
    screen.picture("6-memory")
    screen.click("More")
    screen.click("What Inglenook keeps in mind")
    screen.scroll_down()
    screen.wait_for("Start afresh")
    screen.click("Wipe memory", below="View")
    screen.wait_for("cannot be undone")
    screen.press("Tab", "space")
    screen.wait_for("Memory wiped")
    screen.picture("7-wiped")
    screen.press("Escape")


def upgrade_and_remove(debian, app, folder):
    chats = app.json("chats", "list", "--full")
    subprocess.run(["dpkg-deb", "--raw-extract", built("inglenook_*.deb"), tree := folder / "newer"], check=True)
    control = tree / "DEBIAN" / "control"
    control.write_text(re.sub(r"(?m)^Version: .*", r"\g<0>.1", control.read_text()))
    subprocess.run(["dpkg-deb", "-Znone", "--build", tree, newer := folder / "newer.deb"], capture_output=True)
    for deb, what in ((built("inglenook_*.deb"), "a change of edition"), (newer, "an upgrade")):
        debian.install(deb)
        expect(app.json("chats", "list", "--full") == chats, f"{what} keeps the vault")
    debian.as_root("apt-get", "purge", "--yes", "inglenook")
    expect(not debian.outside("/opt/inglenook").exists(), "uninstalling removes the app")
    debian.install(newer)
    expect(app.json("chats", "list", "--full") == chats, "and keeps the vault")


def main():
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        folder = Path(name)
        debian = Debian(folder / "debian")
        app = Installed(Path("inglenook"), folder, debian.as_user(f"INGLENOOK_PASSPHRASE={PASSPHRASE}"))
        install(debian, app)
        with launched(debian, screen):
            first_run(screen)
            chat(screen)
        with launched(debian, screen):
            come_back(screen)
            wait_until(lambda: "Sorrel" in _last_reply(app, "What is my kayak called?"), "the answer")
            screen.picture("4-remembered")
            print("ok  after a restart, a new chat remembers")
            bring_history(debian, screen)
            expect(len(app.json("chats", "list")) == 3, "the export is imported")
            wipe(screen)
        expect(not app.json("memory", "list"), "the memory is wiped")
        expect("Sorrel" not in app.json("context", "What is my kayak called?")["prompt"], "the model is not told it")
        upgrade_and_remove(debian, app, folder)


def _last_reply(app, opening):
    chats = [each["messages"] for each in app.json("chats", "list", "--full")]
    return "".join(messages[-1]["text"] for messages in chats if messages and messages[0]["text"] == opening)


if __name__ == "__main__":
    main()
