"""The offline .deb, installed by apt over the released one, for a user who has a vault and no network.

Usage, as root: python -m tests.packages.upgrade RELEASED.deb

RELEASED.deb is the offline edition that installers/build.py makes in a clone at the release's commit. This needs
gnome-keyring and D-Bus, and what debian.py says.
"""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.packages import attachments, smoke
from tests.packages.debian import HOME, Debian
from tests.packages.installed import PASSPHRASE, Installed, built, expect


@dataclass
class Upgrade:
    """`app` keeps its vault in the usual folder, and `by_keychain` opens another with the keychain alone."""

    app: Installed
    by_keychain: Installed

    def use_the_release(self):
        self.app.ask("Remember that my kayak is called Sorrel")
        self.app.ask("I live in Tromsø. What is the capital of France?")
        self.app.out("memory", "learn", "--only", "facts")
        self.app.out("memory", "add", "The user keeps bees.")
        self.by_keychain.out("memory", "add", "The user keeps goats.")
        self._doctor, self._stored = self.app.json("doctor"), _stored(self.app)
        chats, facts = self._stored
        expect(len(chats) == 2 and len(facts) >= 2, f"the release keeps 2 chats and {len(facts)} facts", self._stored)

    def check_what_was_kept(self):
        found, before = self.app.json("doctor"), self._doctor
        expect(found["Inglenook"] != before["Inglenook"], f"{found['Inglenook']} has replaced {before['Inglenook']}")
        expect(found["Data folder"] == before["Data folder"], f"the data folder is still {found['Data folder']}", found)
        expect(found["Vault"] == "ok", "the vault opens and is sound", found)
        expect(_holds(now := _stored(self.app), self._stored), "its chats and facts are unchanged", (now, self._stored))
        expect("goats" in self.by_keychain.out("memory", "list"), "the release's keychain entry opens its vault")
        reply = self.app.ask("What is the kayak called?")
        expect("Sorrel" in reply, "the model answers from an old fact", reply)

    def check_what_is_new(self, folder, folder_in_app):
        """The two are the same folder, as this script and as the app name it."""
        app = self.app
        app.ask("I work as a carpenter.")
        expect("carpenter" not in app.out("memory", "list"), "a fact that is only mentioned waits for the reader")
        learned = app.json("memory", "learn", "--only", "facts")["learned"]
        is_saved = any("carpenter" in fact["text"] and fact["status"] == "active" for fact in learned)
        expect(is_saved, "the reader learns it", learned)
        expect("carpenter" in app.json("context", "What is my job?")["prompt"], "a new chat is told it")

        (folder / "sheet.xlsx").write_bytes((attachments.WRITTEN / "sheet.xlsx").read_bytes())
        (folder / "scan.pdf").write_bytes(attachments.scan("Dogs travel free"))
        prompt = attachments.prompt_with(app, [folder_in_app / "sheet.xlsx", folder_in_app / "scan.pdf"])
        expect("Crème | 15%" in prompt, "a spreadsheet is read", prompt)
        expect("Dogs travel free" in prompt, "a scan is read", prompt)

        for word, request, question in (
            ("carpenter", "Forget that I work as a carpenter", "What is my job?"),
            ("Sorrel", "Forget what my kayak is called", "What is the kayak called?"),
        ):
            app.ask(request)
            left = app.out("memory", "list") + app.json("context", question)["prompt"]
            expect(word not in left, f"“{request}” takes it from the memory and the prompt", left)
        expect("bees" in app.out("memory", "list"), "another fact stays")


def _stored(app):
    return [app.json("chats", "list", "--full"), app.json("memory", "list")]


def _holds(new, old):
    """A later version may add keys."""
    if isinstance(old, dict):
        return all(_holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds, new, old))
    return new == old


def main(released):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        debian = Debian(folder / "debian")
        debian.require_no_network()
        app = Installed(Path("inglenook"), folder, debian.as_user(f"INGLENOOK_PASSPHRASE={PASSPHRASE}"))
        # The minimal Debian has no keychain, so the same installation is run from outside it too.
        outside = Installed(debian.outside("/opt/inglenook/inglenook"), folder)
        upgrade = Upgrade(app, smoke.with_keychain(outside, folder))
        debian.install(released)
        upgrade.use_the_release()
        debian.install(built("inglenook-offline_*.deb"))
        upgrade.check_what_was_kept()
        upgrade.check_what_is_new(debian.outside(HOME), HOME)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
