"""Which column of a table names its pictures."""

from pathlib import PurePosixPath

from crowdgame.formats.album import PICTURES
from crowdgame.formats.tables import Table
from crowdgame.formats.tabular.header import plain

HEADERS = (
    "image imageurl primaryimage picture pictureurl photo photourl img imgurl imagefile imagefilename imagepath"
    " photofile picturefile imagename imagelink primaryimageurl primaryimagesmall thumbnailurl thumbnail"
)
FILE_HEADERS = "file filename filepath path"


def find_pictures(table: Table, columns: dict[str, int]) -> None:
    """With no usual header, a column of names such as a.jpg takes the role `image`."""
    if "image" in columns:
        return
    free = [at for at in range(len(table.header)) if at not in columns.values()]
    # Other columns may name a source or a master copy that is not at hand.
    free = [at for at in free if plain(table.header[at]) in (*FILE_HEADERS.split(), "url", "link", "src")]
    for at in free:
        names = [PurePosixPath(example.partition("?")[0]) for example in table.examples(at)]
        if 2 * sum(name.suffix.lower() in PICTURES for name in names) > len(names):
            columns["image"] = at
            return
