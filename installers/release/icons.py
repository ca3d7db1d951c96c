"""The app's icon in the forms that the desktops want, drawn from its SVG."""

from pathlib import Path

from bootstrap.environment import ROOT
from release.project import BUILD

SVG = ROOT / "resources" / "icons" / "inglenook.svg"
_LARGEST = 1024


def png(size: int) -> Path:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path = BUILD / "icons" / f"{size}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(str(path))
    return path


def all_sizes(suffix: str) -> Path:
    """`.ico` for Windows, `.icns` for macOS."""
    from PIL import Image

    path = BUILD / "icons" / f"inglenook{suffix}"
    Image.open(png(_LARGEST)).save(path)
    return path
