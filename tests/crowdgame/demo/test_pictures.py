from io import BytesIO

from PIL import Image

from crowdgame.demo.pictures import PICTURES


def test_the_six_pictures_are_different_and_no_tag_both_fits_and_does_not():
    files = {picture.png() for picture in PICTURES}
    assert len(files) == 6
    assert {Image.open(BytesIO(file)).size for file in files} == {(1200, 900)}
    assert not any(set(picture.fitting) & set(picture.unfitting) for picture in PICTURES)
