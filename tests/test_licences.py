from inglenook import licences
from inglenook.paths import resource


def test_a_package_whose_wheel_has_no_licence_has_one_among_our_own():
    kept_as = {"PySide6_Essentials": "LGPL-3.0", "shiboken6": "LGPL-3.0", "firecrawl-anydoc": "anydoc"}
    for name, package in licences._dependencies().items():
        assert any(licences._licence_texts(package)) or resource("licences", f"{kept_as.get(name, name)}.txt").exists()
