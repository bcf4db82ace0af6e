"""W3C Web Annotation in JSON-LD: one collection with one page. No context is ever fetched.

The writer puts a node on each line and an empty line between artworks, so its files read back as a stream.
"""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import orjson

from crowdgame.formats.decoding import read_head
from crowdgame.formats.json_text import parse_json, read_json
from crowdgame.formats.open_annotation.describing import Description, Node
from crowdgame.formats.open_annotation.nodes import Nodes, paragraphs
from crowdgame.formats.open_annotation.reading import Reading
from crowdgame.formats.open_annotation.vocabulary import OWN
from crowdgame.formats.records import BadFile, Corpus, ReadOptions, Record

_OWN_LAYOUT = re.compile(r'\{"@context":"[^"]+","id":"urn:crowdgame:.*"dcterms:contributor":\[\n')
_END = "]}"


class _Array:
    def __init__(self, stream: BinaryIO, opening: bytes = b"") -> None:
        """The opening is written with the first node."""
        self.stream, self.opening, self.length = stream, opening, 0

    def add(self, nodes: Iterable[Node]) -> None:
        gap = b"\n\n"
        for node in nodes:
            self.stream.write((b"," + gap if self.length else self.opening + b"\n") + orjson.dumps(node))
            self.length, gap = self.length + 1, b"\n"


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    description = Description(corpus)
    stream.write(orjson.dumps(description.collection())[:-1] + b',"dcterms:contributor":[')
    _Array(stream).add(description.players())
    page = {
        "id": description.page,
        "type": "AnnotationPage",
        "startIndex": 0,
        "partOf": {"id": description.id},
    }
    first = b'\n],"first":' + orjson.dumps(page)[:-1] + b',"items":['  # A page may not be empty.
    with TemporaryFile() as spool:  # Artworks and annotations go in two arrays, from one pass.
        annotations, artworks = _Array(stream, first), _Array(spool)
        for artwork, nodes in description.artworks():
            artworks.add([artwork])
            annotations.add(nodes)
        last = f'}},"last":"{description.page}"' if annotations.length else ""
        stream.write(f'\n]{last},"total":{annotations.length},"{OWN}artwork":['.encode())
        spool.seek(0)
        shutil.copyfileobj(spool, stream)
    stream.write(f"\n{_END}\n".encode())
    return description.left_out()


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    streamed = _OWN_LAYOUT.match(read_head(path))
    return Reading(path, options).whole(_streamed(path) if streamed else [Nodes.from_json(read_json(path))])


def _streamed(path: Path) -> Iterator[Nodes]:
    last = ""
    for start, lines in paragraphs(path):
        nodes = Nodes()
        for line, text in enumerate(lines, start):
            last = text.strip() or last
            if line > 1 and text.strip() and not text.startswith("]"):
                nodes.add_json(parse_json(last.removesuffix(","), path, line))
        yield nodes
    if last != _END:
        raise BadFile(path, "The file is cut short.")
