"""Every limit on what is read. docs/formats/README.md lists them."""

from pathlib import Path

from crowdgame.formats.records import BadFile

MB = 1 << 20

MAX_FILE_BYTES = 4096 * MB  # A file that is streamed.
MAX_TEXT_BYTES = 128 * MB  # A file, a line or a JSON value that is held in memory whole.
MAX_DEPTH = 100  # Nesting of JSON and XML.

MAX_CELL_CHARACTERS = 1_000_000
MAX_ROW_BYTES = 16 * MB  # A line of CSV or TSV.
MAX_COLUMNS = 16_384  # Excel's own, which it may fill with empty cells.
MAX_TITLE_ROWS = 30  # Rows above a table's header.

MAX_FILES = 200_000  # In one zip or folder.
MAX_UNPACKED_BYTES = 16_384 * MB
MAX_ZIP_RATIO = 200  # Unpacked size to packed size, once past SMALL_ZIP_BYTES.
SMALL_ZIP_BYTES = 32 * MB

MAX_PICTURE_BYTES = 200 * MB
MAX_PICTURE_PIXELS = 80_000_000
STORED_PICTURE_SIDE = 3_000  # Larger pictures are scaled down.
STORED_PICTURE_BYTES = 4 * MB


def megabytes(size: int) -> str:
    return f"{size // MB:,} MB"


def check_size(path: Path, limit: int = MAX_TEXT_BYTES) -> None:
    if path.stat().st_size > limit:
        raise BadFile(path, f"The file is over the limit of {megabytes(limit)} for its type.")
