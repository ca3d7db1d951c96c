import ctypes
from types import SimpleNamespace

import pytest

from inglenook.memory.prompt.layers import session


@pytest.mark.parametrize(("setting", "region"), [("NL", "Netherlands"), ("001", "Austria"), ("", "Austria")])
def test_on_windows_the_region_is_its_own_setting_or_else_the_locales(monkeypatch, setting, region):
    """Windows has one zone for Amsterdam, Berlin, Rome and Vienna, which tzlocal calls Europe/Berlin."""
    kernel = SimpleNamespace(GetUserDefaultGeoName=lambda buffer, _: setattr(buffer, "value", setting))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(session, "sys", SimpleNamespace(platform="win32"))
    assert session._region("Europe/Berlin", "de_AT") == region
