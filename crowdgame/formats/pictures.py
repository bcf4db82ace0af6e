"""Picture files, made fit for a browser: upright, of bounded size, and with no camera or location data."""

import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile

# Named, so that a file's content cannot call up Pillow's other decoders, one of which runs Ghostscript.
DECODERS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "JPEG2000", "AVIF")
LOSSLESS = ("PNG", "GIF", "BMP")
TOO_MANY_PIXELS = f"The picture has more than {limits.MAX_PICTURE_PIXELS:,} pixels. Scale it down."


def checked_picture(path: Path, name: str) -> bytes:
    """The picture as JPEG, PNG or WebP. It is always encoded afresh, so nothing but pixels is kept."""
    if path.stat().st_size > limits.MAX_PICTURE_BYTES:
        raise BadFile(
            name, f"The picture is over {limits.megabytes(limits.MAX_PICTURE_BYTES)}. Scale it down."
        )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=DECODERS) as image:
            if image.width * image.height > limits.MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            return _encoded(_upright_srgb(image), lossless=image.format in LOSSLESS)
    except Image.DecompressionBombError:
        raise BadFile(name, TOO_MANY_PIXELS) from None
    except PermissionError:
        raise BadFile(name, "There is no permission to read it.") from None
    except Exception:  # Pillow's decoders raise many types on damaged data.
        raise BadFile(name, "The picture is damaged, or is not a picture.") from None


def _upright_srgb(image: Image.Image) -> Image.Image:
    side = limits.STORED_PICTURE_SIDE
    image.draft(None, (side, side))
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):  # Converting these straight to 8 bits clips them to white.
        image = image.convert("F")
        top = image.getextrema()[1]
        scale = 255 / next((white for white in (1, 255, 65_535) if top <= white), top)  # type: ignore[operator]
        image = image.point(lambda value: value * scale).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    image.thumbnail((side, side))
    mode = "RGB" if image.mode == "CMYK" else image.mode
    if profile and mode != "L":
        with suppress(ImageCms.PyCMSError):  # A browser ignores a broken profile too.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    image = image.convert(mode)
    image.info = {}
    return image


def _encoded(image: Image.Image, lossless: bool) -> bytes:
    lossy = "WEBP" if image.mode == "RGBA" else "JPEG"
    format = "PNG" if lossless else lossy
    while True:
        stored = BytesIO()
        image.save(stored, format, quality=90)
        if stored.tell() <= limits.STORED_PICTURE_BYTES:
            return stored.getvalue()
        if format == lossy:
            image.thumbnail((max(image.size) * 3 // 4,) * 2)
        format = lossy
