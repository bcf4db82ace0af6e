"""The items that an export of results holds."""

from collections.abc import Iterator

from annotation.kinds import KINDS
from annotation.kinds.base import Source
from crowdgame.formats.records import Corpus, DocumentRecord, ItemRecord, ResultRecord
from crowdgame.formats.wording import counted


class ShownItems:
    """Yields (document, item, its text, its result) for each item that is not hidden."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.kind, self.hidden = corpus, KINDS[corpus.kind], 0

    def __iter__(self) -> Iterator[tuple[DocumentRecord, ItemRecord, str, ResultRecord]]:
        unanswered = ResultRecord()
        for document in self.corpus.documents():
            source = Source(
                document.title, document.text, document.data, {item.key: item.data for item in document.items}
            )
            for item in document.items:
                if item.hidden:
                    self.hidden += 1
                else:
                    yield document, item, self.kind.item_text(source, item.key), item.result or unanswered

    def left_out(self) -> list[str]:
        return [f"Left out {counted(self.hidden, 'hidden item')}."] if self.hidden else []
