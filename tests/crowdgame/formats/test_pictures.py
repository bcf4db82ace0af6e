import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.made_files import documents, notices, picture, save


def stored(tmp_path, name, content):
    (document,) = documents(save(tmp_path, name, content), "tagging")
    return Image.open(io.BytesIO(document.picture))


def test_a_photo_is_turned_upright_and_loses_its_location(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"secret"
    original = picture("JPEG", exif=exif, comment="secret", xmp=b"<x>secret</x>")
    assert original.count(b"secret") == 3
    image = stored(tmp_path, "a.jpg", original)
    assert b"secret" not in image.fp.getvalue()
    assert (image.size, dict(image.getexif())) == ((4, 8), {})


@pytest.mark.parametrize(
    ("name", "content", "colour"),
    [
        ("cmyk.tif", picture("TIFF", mode="CMYK", colour=(0, 255, 255, 0)), (255, 0, 0, 255)),
        ("deep.tif", picture("TIFF", mode="I;16", colour=32_896), (128, 128, 128, 255)),
        ("plain.bmp", picture("BMP"), (255, 0, 0, 255)),
        ("clear.png", picture(mode="RGBA", colour=(0, 0, 255, 9)), (0, 0, 255, 9)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_picture_becomes_one_that_browsers_show(tmp_path, name, content, colour):
    image = stored(tmp_path, name, content)
    assert image.format in ("JPEG", "PNG", "WEBP")
    assert image.convert("RGBA").getpixel((1, 1)) == pytest.approx(colour, abs=3)


def test_the_stored_size_is_bounded(tmp_path, monkeypatch):
    assert stored(tmp_path, "wide.jpg", picture("JPEG", (6000, 20))).size == (3000, 10)
    monkeypatch.setattr(limits, "STORED_PICTURE_BYTES", 5000)
    noise = io.BytesIO()
    Image.frombytes("L", (200, 200), random.Random(0).randbytes(40_000)).save(noise, "PNG")
    assert len(stored(tmp_path, "noise.png", noise.getvalue()).fp.getvalue()) <= 5000


def claiming(side):
    content = picture()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


BAD = {
    "cut.jpg": (picture("JPEG", (300, 300))[:900], "damaged"),
    "text.png": (b"hello", "not a picture"),
    "script.jpg": (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not a picture"),
    "large.png": (claiming(9000), "80,000,000 pixels"),
    "huge.png": (claiming(100_000), "80,000,000 pixels"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_corrupt_or_oversized_picture_is_named(tmp_path, name):
    save(tmp_path, "good.png", picture())
    save(tmp_path, f"more/{name}", BAD[name][0])
    with pytest.raises(BadFile, match=f"more/{name}: .*{BAD[name][1]}"):
        documents(tmp_path, "tagging")


def test_a_table_claims_the_pictures_that_it_names(tmp_path):
    for name in ("img/a.png", "img/B.PNG", "img/c.png"):
        save(tmp_path, name, picture())
    save(tmp_path, "list.csv", "id,file,label\n1,img/a.png,cat\n2,C:\\Users\\me\\b.png,dog\n")
    assert [(each.key, each.image, bool(each.picture)) for each in documents(tmp_path)] == [
        ("1", "", True),
        ("2", "", True),
        ("c", "", True),
    ]
    assert "1 picture that no row names: img/c.png" in notices(tmp_path)


def test_a_row_gets_the_picture_that_is_named_by_its_id(tmp_path):
    save(tmp_path, "17.png", picture())
    save(tmp_path, "list.csv", "id,title\n17,Sea\n")
    assert [(each.title, bool(each.picture)) for each in documents(tmp_path, "tagging")] == [("Sea", True)]


def test_pictures_with_one_name_in_two_folders_stay_apart(tmp_path):
    save(tmp_path, "cats/1.png", picture())
    save(tmp_path, "dogs/1.png", picture())
    assert [each.key for each in documents(tmp_path)] == ["cats/1.png", "dogs/1.png"]


@pytest.mark.parametrize(
    "reference", ["../other.png", "{}/other.png", "link.png", "file://{}/other.png", "javascript:alert(1)"]
)
def test_a_table_reaches_no_picture_outside_its_folder(tmp_path, reference):
    outside = save(tmp_path, "other.png", picture())
    table = save(tmp_path, "upload/a.csv", f"id,image\n1,{reference.format(tmp_path)}\n")
    (table.parent / "link.png").symlink_to(outside)
    for path in (table, table.parent):
        with pytest.raises(BadFile, match="line 2: The picture"):
            documents(path)
