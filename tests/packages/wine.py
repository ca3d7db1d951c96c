"""Build the Windows installers on Linux, then install, use, upgrade and uninstall them under Wine.

Usage, after installers/build.py: PYTHONPATH=installers build/.venv/bin/python -m tests.packages.wine [RELEASED.exe]

RELEASED.exe is the offline installer that this script makes in a clone at the release's commit. Given that, and run as
root, it also does what upgrade.py does.

Needs micromamba, a virtual screen as screen.py says, and Debian's wine, wine32:i386, nsis, osslsigncode and
g++-mingw-w64-x86-64-posix. The installers are left in build/wine.
Run it in a terminal or into a pipe: under Wine, Python cannot start with a file as its output.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from release import models, windows
from release.project import fresh, run
from tests.packages import smoke, wine_build
from tests.packages.installed import AWKWARD, Installed, expect, wait_until
from tests.packages.screen import virtual_screen
from tests.packages.upgrade import Upgrade
from tests.packages.wine_build import FOLDER, PREFIX, windows_path

ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Inglenook"
_SIGN = """#!/bin/sh -e
cd "$(dirname "$0")"
osslsigncode sign -certs cert.pem -key key.pem -in "$1" -out signed
mv signed "$1"
"""


def wine(*command):
    """Wine's services outlive the program that starts them, and would hold a pipe open."""
    return subprocess.run(["wine", *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


def throwaway_certificate():
    folder = fresh(FOLDER / "signing")
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Inglenook trial"]
    run("Making a certificate", [*request, "-keyout", folder / "key.pem", "-out", folder / "cert.pem"])
    (script := folder / "sign").write_text(_SIGN)
    script.chmod(0o755)
    os.environ["WINDOWS_SIGN_COMMAND"] = str(script)
    return folder / "cert.pem"


def click_through(screen, installer):
    with subprocess.Popen(["wine", installer], env={**os.environ, "INGLENOOK_HOME": ""}) as setup:
        screen.wait_for("Welcome to Inglenook Setup")
        screen.picture("wine-1-setup")
        screen.press("Return")
        screen.wait_for("Completing Inglenook Setup", 300)
        screen.press("Return")
        expect(setup.wait(60) == 0, "the installer runs to its end")
    wait_until(lambda: screen.has_window("Set up Inglenook"), "the first run")
    screen.wait_for("Welcome to Inglenook")
    screen.picture("wine-2-first-run")


def look_over(installed, installer, certificate):
    expect(any(PREFIX.glob("drive_c/users/**/Start Menu/Programs/Inglenook.lnk")), "it is in the Start menu")
    expect(wine("reg", "query", ENTRY) == 0, "it is in the user's own list of apps")
    expect(b'level="asInvoker"' in installer.read_bytes()[: 2**20], "it asks for no administrator's rights")
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", installed / "inglenook-window.exe"])
    expect(b"(Windows GUI)" in headers, "the window's program has no console")
    for program in (installer, *installed.glob("*.exe")):
        verified = subprocess.run(["osslsigncode", "verify", "-CAfile", certificate, program], capture_output=True)
        expect(verified.returncode == 0, f"{program.name} is signed", verified)


def main(released=None):
    with virtual_screen() as screen, tempfile.TemporaryDirectory(prefix=AWKWARD) as name:
        os.environ["DISPLAY"] = screen.display
        frozen, certificate = wine_build.freeze(), throwaway_certificate()
        try:
            [small], [offline] = (windows.package(frozen, each, "", FOLDER) for each in (None, models.gather()))
            if released:
                upgrade_from(released, offline, Path(name))
            try_out(screen, Path(name), small, offline, certificate)
        finally:
            subprocess.run(["wineserver", "--kill"])


def start_afresh():
    subprocess.run(["wineserver", "--kill"])
    subprocess.run(["wineserver", "--wait"])
    for old in [*PREFIX.glob("drive_c/users/*/AppData/Local/**/Inglenook")]:
        shutil.rmtree(old)


def usual_folder():
    return next(PREFIX.glob("drive_c/users/*/AppData/Local/Programs/Inglenook"))


def upgrade_from(released, offline, folder):
    start_afresh()
    # Wine's server makes the sockets of all its programs.
    subprocess.run(["unshare", "--net", "wineserver", "--persistent"], check=True)
    expect(wine(released, "/S") == 0, "the release is installed")
    app = Installed(usual_folder() / "inglenook.exe", folder, ("unshare", "--net", "wine"), {"INGLENOOK_HOME": None})
    upgrade = Upgrade(app, smoke.with_keychain(replace(app, variables={}), fresh(folder / "released")))
    upgrade.use_the_release()
    expect(wine(offline, "/S") == 0, "the new installer runs over it")
    upgrade.check_what_was_kept()
    upgrade.check_what_is_new(folder, folder)


def try_out(screen, folder, small, offline, certificate):
    start_afresh()
    click_through(screen, offline)
    installed = usual_folder()
    look_over(installed, offline, certificate)
    expect(wine(small, "/S") == 2, "an upgrade waits while the app is open")
    screen.click("Welcome to Inglenook")
    screen.press("Escape")
    wait_until(lambda: not screen.has_window("Set up Inglenook"), "the app to close")

    app = Installed(installed / "inglenook.exe", folder / "home", ("wine",))
    smoke.check(app, folder, offline=True)
    smoke.check_keychain(app, folder)

    usual = Installed(app.program, folder, ("wine",), {"INGLENOOK_HOME": None})
    usual.out("memory", "add", "The user keeps bees.")
    expect(wine(small, "/S") == 0 and usual.json("models", "list")[0]["installed"], "an upgrade keeps the models")
    wine(installed / "Uninstall.exe", "/S")
    wait_until(lambda: not installed.exists() and wine("reg", "query", ENTRY), "the uninstaller")
    expect(not any(PREFIX.glob("drive_c/users/**/Inglenook.lnk")), "uninstalling removes the app and its entries")

    elsewhere = folder / "app"
    expect(wine(offline, "/S", *f"/D={windows_path(elsewhere)}".split(" ")) == 0, "it installs under an awkward name")
    usual.program = elsewhere / "inglenook.exe"
    expect("bees" in usual.out("memory", "list"), "the vault has outlived both")
    expect("Paris" in usual.ask("What is the capital of France?"), "the model runs from there")
    wine(elsewhere / "Uninstall.exe", "/S")
    wait_until(lambda: not elsewhere.exists(), "the uninstaller")


if __name__ == "__main__":
    main(*sys.argv[1:])
