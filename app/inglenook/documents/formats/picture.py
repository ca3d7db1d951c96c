"""A photo, a screenshot or a scanner's TIFF, through Pillow and text recognition."""

import io
import math

from PIL import Image, ImageOps

from inglenook.documents import ocr
from inglenook.documents.ocr.recognising import recognise
from inglenook.documents.records import MAX_PIXELS, MAX_SCANS, Document, Page, check_length, naming, refusal
from inglenook.work import Work

# Pillow knows many more, and runs other programs for some.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_PIXELS_KEPT = 16_000_000
_TOO_LARGE = f"has more than {MAX_PIXELS // 10**6} million pixels, which is too many. Crop it, or save a smaller copy"


def read(name: str, data: bytes, work: Work) -> Document:
    if not ocr.wanted.get():
        raise refusal(name, "is a picture, and was not read")
    try:
        file = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise refusal(name, _TOO_LARGE) from None
    # The other formats' further frames are animation, or a camera's previews.
    count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
    check_length(name, count, MAX_SCANS, "scanned pages")
    for at in reversed(range(count)):
        file.seek(at)
        if file.width * file.height > MAX_PIXELS:
            raise refusal(name, _TOO_LARGE)
    pages, unclear = {}, []
    for number in range(1, count + 1):
        file.seek(number - 1)
        picture = _as_seen(file)
        if number == count:
            file.close()  # Its pixels would otherwise count against the cap on memory.
        found = recognise(picture, ocr.step(name, number, count), work)
        pages[number] = found.text
        unclear += [number] * found.unclear
    if not any(pages.values()):
        raise ocr.no_text(name, bool(unclear))
    mime = "image/jpeg" if file.format == "MPO" else f"image/{file.format}".lower()
    if count == 1:
        return Document(name, mime, (Page(None, pages[1]),), ocr.picture_cautions(name, bool(unclear)))
    bare = naming(f"No text was found on {{}} of “{name}”.", "page", [at for at in pages if not pages[at]])
    cautions = ocr.cautions(name, [at for at in pages if pages[at]], unclear)
    return Document(name, mime, tuple(Page(*page) for page in pages.items()), (*cautions, *bare))


def _as_seen(file: Image.Image) -> Image.Image:
    """In RGB, turned as its EXIF says, and no larger than is of use."""
    scale = min(1.0, math.sqrt(_PIXELS_KEPT / (file.width * file.height)))
    file.draft(None, (math.ceil(file.width * scale * 0.8), math.ceil(file.height * scale * 0.8)))
    ImageOps.exif_transpose(file, in_place=True)
    picture = file
    if picture.mode.startswith("I;16"):  # Converting alone would make all but the darkest greys white.
        picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    scale = min(1.0, math.sqrt(_PIXELS_KEPT / (picture.width * picture.height)))
    # A fax has half as many dots down the page as across it.
    across, down = map(float, file.info.get("dpi", (1, 1)))
    taller = across / down if file.mode == "1" and down and 1.5 < across / down < 2.5 else 1
    picture = picture.resize((math.ceil(picture.width * scale), math.ceil(picture.height * scale * taller)))
    return _on_paper(picture) if mode == "RGBA" else picture.convert("RGB")


def _on_paper(picture: Image.Image) -> Image.Image:
    """What is see-through becomes white, or black behind pale writing."""
    shades = picture.convert("L").histogram(picture.getchannel("A"))
    paper = Image.new("RGB", picture.size, "black" if sum(shades[128:]) > sum(shades[:128]) else "white")
    paper.paste(picture, mask=picture)
    return paper
