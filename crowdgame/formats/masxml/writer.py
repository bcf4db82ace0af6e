"""Game files in the stand-off dialect, one a document, in a zip."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from annotation.kinds.anaphora.answers import parse
from annotation.kinds.anaphora.tokens import ranges
from crowdgame.formats.coreference.layout import MALFORMED, Losses, Names
from crowdgame.formats.records import Corpus, DocumentRecord, ItemRecord
from crowdgame.formats.safe_xml import Element, parse_xml_bytes

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|]|^\.')
_OWN_KEY = re.compile(r"ne(\d.*)")
_ATTRIBUTE = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    losses, names = Losses(), Names()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for document in corpus.documents():
            name = names.unique(
                _NOT_IN_A_FILE_NAME.sub("_", document.key).encode()[:200].decode(errors="ignore")
            )
            root = _GameFile(document, losses).root(corpus)
            content = etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
            archive.writestr(f"{name}.xml", content)
    return ["Left out results and exclusions: a game file holds what was played.", *losses.sentences()]


def _stamp(at: datetime | None) -> str | None:
    return at.astimezone(UTC).replace(tzinfo=None).isoformat(" ") if at else None


def _markable_id(item: ItemRecord) -> str:
    """Game files call a markable `am12` where their answers say `ne12`."""
    return f"am{own[1]}" if (own := _OWN_KEY.fullmatch(item.key)) else item.key


class _GameFile:
    def __init__(self, document: DocumentRecord, losses: Losses) -> None:
        self.document, self.losses = document, losses

    def root(self, corpus: Corpus) -> Element:
        document, root = self.document, etree.Element("dalidoc")
        if header := document.data.get("masxml", {}).get("header"):
            root.append(parse_xml_bytes(header.encode(), document.key))
            if (title := root.find("header//title")) is not None:
                title.text = self._clean(document.title)
        else:
            description = self._add(self._add(root, "header"), "fileDesc")
            self._add(self._add(description, "titleStmt"), "title", document.title)
            publication = self._add(description, "publicationStmt")
            self._add(publication, "miscsource", corpus.name)
            self._add(publication, "availability", corpus.licence)
        primary = self._add(root, "primaryData", start=0, end=len(document.text))
        self._add(primary, "textualContent", "\n" + document.text)
        self._body(self._add(self._add(root, "body"), "section"))
        return root

    def _body(self, section: Element) -> None:
        document, data = self.document, self.document.data
        items: dict[int, list[ItemRecord]] = {}
        for item in document.items:
            items.setdefault(bisect_right(data["sentences"], item.data["end"] - 1), []).append(item)
        paragraph, paragraphs = section, set(data["paragraphs"])
        for number, (first, last) in enumerate(ranges(data["sentences"], len(data["tokens"])), 1):
            if first in paragraphs:
                paragraph = self._add(section, "p", id=f"p{bisect_right(data['paragraphs'], first)}")
            sentence = self._add(paragraph, "s", id=f"s{number}")
            for at in range(first, last):
                (start, end), tag = data["tokens"][at], data["tags"][at] if data.get("tags") else None
                self._add(
                    sentence, "W", document.text[start:end], id=f"w{at}", Lpos=tag, start=start, end=end
                )
            for item in items.get(number, ()):
                self._markable(paragraph, item)
            for item in items.get(number, ()):
                self._play(paragraph, item)

    def _markable(self, paragraph: Element, item: ItemRecord) -> None:
        data = item.data
        group = self._add(paragraph, "nh", head=f"w{data['head']}..w{data['head']}")
        features = {"player": "crowdgame"} | data.get("masxml", {}).get("features", {})
        self._add(
            group, "am", meta=features, id=_markable_id(item), span=f"w{data['start']}..w{data['end'] - 1}"
        )

    def _play(self, paragraph: Element, item: ItemRecord) -> None:
        kept, visibility = item.meta or {}, "hidden" if item.hidden else None
        play = self._add(
            paragraph, "PDante", meta=kept.get("play"), id=_markable_id(item), visibility=visibility
        )
        self._anchors(self._add(play, "interpretation"), item)
        for comment in item.comments:
            said = {"type": comment.reason or None, "timestamp": _stamp(comment.at)}
            self._add(play, "comment", comment.text, comment.meta, user_id=comment.player, **said)
        for skip in item.skips:
            why = {
                "reason": skip.reason or None,
                "timestamp": _stamp(skip.at),
                "annotation_time": skip.seconds,
            }
            self._add(play, "skip", None, skip.meta, user_id=skip.player, **why)
        if kept.get("chains"):
            chains = self._add(play, "chains")
            for chain in kept["chains"]:
                self._add(chains, "chain", meta=chain)

    def _anchors(self, parent: Element, item: ItemRecord) -> None:
        for decision in item.decisions:
            self._anchor(
                parent,
                decision.answer,
                decision.meta,
                mode="v" if decision.validation else "a",
                agree="y" if decision.agree else "n",
                user_id=decision.player,
                user_rating=decision.rating,
                annotation_time=decision.seconds,
                timestamp=_stamp(decision.at),
                prompted="y" if decision.prompted else None,
            )
        for review in item.reviews:
            self._anchor(
                parent,
                review.answer,
                review.meta,
                mode="e",
                favoured={True: "y", False: "n", None: ""}[review.verdict],
                user_id=review.reviewer,
                timestamp=_stamp(review.at),
                explanation=review.explanation or None,
            )
        for same in (item.meta or {}).get("same_entity", ()):
            self._add(parent, "anchor", meta=same)

    def _anchor(
        self, parent: Element, answer: str, meta: Mapping[str, Any] | None, **attributes: Any
    ) -> None:
        if link := parse(answer):
            ante = " ".join(link.antecedents) or None
            self._add(parent, "anchor", None, meta, type=link.relation, ante=ante, **attributes)
        else:
            self.losses[MALFORMED] += 1

    def _add(
        self,
        parent: Element,
        tag: str,
        text: str | None = None,
        meta: Mapping[str, Any] | None = None,
        **own: Any,
    ) -> Element:
        """A child element. Attributes that are None are omitted, and `meta` holds what the source had."""
        values = {name: value for name, value in (meta or {}).items() if _ATTRIBUTE.fullmatch(name)}
        values |= {name: value for name, value in own.items() if value is not None}
        attributes = {
            name: repr(value).removesuffix(".0") if isinstance(value, float) else self._clean(str(value))
            for name, value in values.items()
        }
        element = etree.SubElement(parent, tag, attributes)
        element.text = self._clean(text) if text else None
        return element

    def _clean(self, text: str) -> str:
        cleaned, count = _NOT_XML.subn("\ufffd", text)
        if count:
            self.losses["Replaced control characters, which XML cannot hold"] += count
        return cleaned
