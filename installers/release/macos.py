"""The .app in a .dmg."""

import json
import os
import platform
from pathlib import Path

from bootstrap.console import SetupError
from release.libraries import OLDEST_MACOS
from release.project import BUILD, DIST, INSTALLERS, VERSION, edition_suffix, fresh, link_tree, run, within_limit

APP = "Inglenook.app"
RESOURCES = Path("Contents", "Resources")
INFO = {
    "CFBundleExecutable": "inglenook-window",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.productivity",
    # PyInstaller would say yes, since the bundle also holds a command line.
    "LSBackgroundOnly": False,
    "LSMinimumSystemVersion": OLDEST_MACOS,
    "NSHighResolutionCapable": True,
}
_ENTITLEMENTS = INSTALLERS / "macos" / "entitlements.plist"


def signing_options() -> dict[str, str]:
    """For PyInstaller, which signs each library. With no identity it signs ad hoc, which Apple silicon requires."""
    identity = os.environ.get("MACOS_SIGN_IDENTITY")
    return {"codesign_identity": identity, "entitlements_file": str(_ENTITLEMENTS)} if identity else {}


def package(frozen: Path, models: Path | None, homepage: str) -> list[Path]:
    volume = fresh(BUILD / "dmg")
    run("Copying the app", ["ditto", frozen, volume / APP])
    if models:
        link_tree(models, volume / APP / RESOURCES / models.name)
    (volume / "Applications").symlink_to("/Applications")
    identity = signing_options().get("codesign_identity")
    hardened: list[str | Path] = ["--timestamp", "--options", "runtime", "--entitlements", _ENTITLEMENTS]
    # The notices and the models have been added since PyInstaller sealed the bundle.
    run("Signing", ["codesign", "--force", "--sign", identity or "-", *(hardened if identity else []), volume / APP])
    run("Checking the signature", ["codesign", "--verify", "--deep", "--strict", volume / APP])
    image = DIST / f"Inglenook{edition_suffix(models)}-{VERSION}-{platform.machine()}.dmg"
    making = ["hdiutil", "create", "-ov", "-volname", "Inglenook", "-fs", "HFS+", "-format", "ULFO"]
    run("Packing the disk image", [*making, "-srcfolder", volume, image])
    if identity:
        run("Signing the disk image", ["codesign", "--timestamp", "--sign", identity, image])
        if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
            _notarise(image, profile)
    return [within_limit(image, models)]


def _notarise(image: Path, profile: str) -> None:
    submit = ["xcrun", "notarytool", "submit", "--wait", "--output-format", "json", "--keychain-profile", profile]
    said = run("Notarising", [*submit, image], "Check the credentials under MACOS_NOTARY_PROFILE.")
    verdict = json.loads(said[said.index("{") : said.rindex("}") + 1])
    # A refusal is no failure of the tool.
    if verdict["status"] != "Accepted":
        raise SetupError(f"Apple did not accept {image.name}. To see why, run: xcrun notarytool log {verdict['id']}")
    run("Stapling", ["xcrun", "stapler", "staple", image])
