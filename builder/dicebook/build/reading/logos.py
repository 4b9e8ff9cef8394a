"""A school's logo, as one small PNG that every format and engine can take."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from dicebook.build.reading.limits import MB
from dicebook.errors import DicebookError
from dicebook.kit.paper import Logo

LARGEST = 5 * MB
MOST_PIXELS = 25_000_000
KEPT = (720, 360)  # pixels, which is 300 to the inch on a cover
ADVICE = "Save the logo as a PNG, JPEG or SVG."


def read_logo(path: Path) -> Logo:
    if not path.is_file():
        raise DicebookError(f"{path}: There is no such file for the logo.")
    if path.stat().st_size > LARGEST:
        raise DicebookError(f"{path}: A logo can be at most {LARGEST // MB} MB. Make it smaller.")
    try:
        return logo_from(path.read_bytes(), path.suffix.lower() == ".svg")
    except DicebookError as error:
        raise DicebookError(f"{path}: {error}") from None


@lru_cache(maxsize=1)
def logo_from(data: bytes, is_svg: bool) -> Logo:
    """Only its pixels are kept, so no script or camera's record reaches the site."""
    picture = drawn_from(data) if is_svg else opened(data)
    # Blank edges would only make it print smaller.
    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    drawn = ImageOps.invert(on_paper.convert("RGB")).getbbox()
    if not drawn:
        raise DicebookError("Nothing in this picture would show on white paper.")
    picture = picture.crop(drawn)
    picture.thumbnail(KEPT)
    picture.info.clear()
    file = io.BytesIO()
    picture.save(file, "PNG")
    return Logo(file.getvalue(), *picture.size)


def drawn_from(svg: bytes) -> Image.Image:
    from dicebook.render.pdf.pluto import photograph
    from dicebook.render.pdf.source import Source

    style = "display:block;width:{}pt;height:{}pt;object-fit:contain".format(*KEPT)
    html = f'<body style="margin:0"><img src="logo.svg" style="{style}">'
    try:
        return photograph(Source(html, "logo.html", {"logo.svg": svg}), 2).convert("RGBA")
    except DicebookError:
        raise DicebookError(f"This is damaged, or draws on another file. {ADVICE}") from None


def opened(data: bytes) -> Image.Image:
    too_large = f"A logo can have at most {MOST_PIXELS // 10**6} million pixels. Make it smaller."
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if picture.width * picture.height > MOST_PIXELS:
            raise DicebookError(too_large)
        return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise DicebookError(too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise DicebookError(f"This is damaged, or is another kind of file. {ADVICE}") from None
