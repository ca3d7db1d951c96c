"""The packing steps, on a stand-in for the frozen app. tests/packages tries the real packages."""

import os
import shutil
import subprocess
import sys

import pytest

from bootstrap.console import SetupError
from bootstrap.environment import ROOT
from release import contents, icons, linux, macos, project, windows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are Linux programs")


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {', '.join(programs)}")


@pytest.fixture(autouse=True)
def dist(tmp_path, monkeypatch):
    for module in (icons, linux, macos, project):
        monkeypatch.setattr(module, "BUILD", tmp_path / "Zoë's build")
    for module in (linux, macos):
        monkeypatch.setattr(module, "DIST", tmp_path / "dist")
    return project.fresh(tmp_path / "dist")


@pytest.fixture
def frozen(tmp_path):
    app = project.fresh(tmp_path / "inglenook" / "_internal").parent
    shutil.copy(shutil.which("echo"), app / "inglenook")
    (app / "THIRD-PARTY-NOTICES.txt").write_text("Terms.")
    return app


@pytest.fixture
def models(tmp_path):
    (project.fresh(tmp_path / "models") / "starter.gguf").write_text("Weights.")
    return tmp_path / "models"


@needs("dpkg-deb", "dpkg-shlibdeps")
def test_the_two_debs_replace_each_other_and_only_one_holds_models(frozen, models, tmp_path):
    for bundled, other in ((None, "inglenook-offline"), (models, "inglenook")):
        deb, _ = linux.package(frozen, bundled, "https://example.org/?a&b")
        subprocess.run(["dpkg-deb", "--extract", deb, root := tmp_path / other], check=True)
        fields = subprocess.check_output(["dpkg-deb", "--field", deb], text=True)
        assert f"Conflicts: {other}\n" in fields and "Depends: libc6 (>= " in fields
        assert "Maintainer: Inglenook\n" in fields
        assert (root / "usr/bin/inglenook").resolve() == root / "opt/inglenook/inglenook"
        assert (root / "opt/inglenook/models/starter.gguf").exists() == bool(bundled)
        assert "?a&amp;b" in next(root.glob("usr/share/metainfo/*")).read_text()


@needs("dpkg-deb", "dpkg-shlibdeps")
@pytest.mark.parametrize("edition", project.EDITIONS)
def test_an_edition_that_has_grown_is_refused(frozen, models, monkeypatch, edition):
    monkeypatch.setitem(project.EDITIONS, edition, 100)
    with pytest.raises(SetupError, match=f"the {edition} edition must stay under"):
        linux.package(frozen, models if edition == "offline" else None, "")


def test_a_windows_app_without_its_runtime_is_refused(frozen):
    with pytest.raises(SetupError, match=r"msvcp140\.dll"):
        windows.package(frozen, None, "")


@pytest.fixture
def apple_tools(tmp_path, monkeypatch):
    """Stand-ins that only note their arguments: they show the order of the steps, not that macOS accepts them."""
    folder, log = project.fresh(tmp_path / "tools"), tmp_path / "log"
    bodies = {
        "ditto": 'cp -R "$1" "$2"',
        "codesign": "",
        "hdiutil": 'for last; do :; done; : >"$last"',
        "xcrun": """echo '{"id": "7", "status": "'"$VERDICT"'"}'""",
    }
    for name, body in bodies.items():
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $1" >>"{log}"\n{body}\n')
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("MACOS_SIGN_IDENTITY", "A1B2")
    monkeypatch.setenv("MACOS_NOTARY_PROFILE", "profile")
    return log


def test_a_disk_image_is_stapled_only_once_apple_accepts_it(frozen, models, apple_tools, monkeypatch):
    monkeypatch.setenv("VERDICT", "Invalid")
    with pytest.raises(SetupError, match="notarytool log 7"):
        macos.package(frozen, models, "")
    assert "stapler" not in apple_tools.read_text()
    monkeypatch.setenv("VERDICT", "Accepted")
    macos.package(frozen, models, "")
    assert apple_tools.read_text().endswith("hdiutil create\ncodesign --timestamp\nxcrun notarytool\nxcrun stapler\n")


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt6Svg.dll", True),
        ("PySide6/Qt6Pdf.dll", False),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("QtQml", False),
        ("PySide6/QtGui.abi3.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/tls/libqopensslbackend.so", False),
        ("vulkan-1.dll", False),
        ("llama_cpp/lib/graphics/libggml-vulkan.so", True),
    ],
)
def test_unused_qt_and_the_vulkan_loader_are_left_out(path, wanted):
    assert contents.is_wanted((path, "", "BINARY")) == wanted


def test_onnx_runtime_is_in_the_app_only_once():
    names = ("libonnxruntime.so.1.32.0", "onnxruntime.dll", "onnxruntime_pybind11_state.pyd")
    assert [contents.is_wanted((f"onnxruntime/capi/{name}", "", "BINARY")) for name in names] == [False, False, True]


def test_ggml_is_in_the_app_only_once():
    inside, above = ("llama_cpp/lib/libggml.so", "built", "BINARY"), ("libggml.so", "built", "BINARY")
    assert contents.arranged([inside, above]) == [inside, ("libggml.so", inside[0], "SYMLINK")]


def test_checksums_are_what_sha256sum_checks(dist):
    (dist / "a b.deb").write_bytes(b"package")
    for _ in range(2):
        project.write_checksums(dist)
    assert subprocess.check_output(["sha256sum", "--check", "SHA256SUMS"], cwd=dist, text=True) == "a b.deb: OK\n"


def test_the_icon_is_drawn():
    from PySide6.QtGui import QImage

    image = QImage(str(icons.png(64)))
    assert (image.pixelColor(0, 0).alpha(), image.pixelColor(8, 32).name()) == (0, "#b8481b")


def test_the_smoke_test_imports_no_package_that_the_builds_environment_lacks():
    code = "import sys, tests.packages.smoke; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "psutil" in (modules := loaded.stdout.split())
    assert not set(project.PROJECT["optional-dependencies"]["dev"]) & set(modules)
