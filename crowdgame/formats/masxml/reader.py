"""A MAS-XML file's text and markables.

Game files (`dalidoc`) give markables as `<am span>` after their sentence. The older dialect (`gnomedoc`)
wraps words in `<ne>`. Either may record play in `<PDante>`. What only this format needs is kept under
"masxml" in a document's or an item's data, except for the experts' chains, which go in its `meta`.
"""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from annotation.kinds.anaphora.answers import mention_name
from annotation.kinds.anaphora.tokens import join_words
from crowdgame.formats.masxml.play import read_play
from crowdgame.formats.records import BadFile, DocumentRecord, ItemRecord, Notice, ReadOptions, Record
from crowdgame.formats.safe_xml import Element, line_of, parse_xml

_PARAGRAPHS = ("p", "title", "item")


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    root = parse_xml(path)
    body = root.find("body")
    if body is None or body.find(".//W") is None:
        raise BadFile(path, "This is not MAS-XML: it has no <body> with <W> words.", line_of(root))
    words = list(body.iter("W"))
    index = {word: number for number, word in enumerate(words)}
    document = DocumentRecord(path.stem, (root.findtext("header//title") or "").strip(), file=path.name)
    document.data = {"sentences": _starts(body, index, "s", *_PARAGRAPHS)}
    document.data["paragraphs"] = _starts(body, index, *_PARAGRAPHS)
    if not _place_words(document, words, root.findtext("primaryData/textualContent")):
        yield Notice(
            f"{path.name}: the words' offsets do not fit the text, so it was rebuilt from the words."
        )
    if any(tags := [word.get("Lpos", "") for word in words]):
        document.data["tags"] = tags
    if (header := root.find("header")) is not None:
        document.data["masxml"] = {"header": etree.tostring(header, encoding="unicode", with_tail=False)}

    items = _markables(path, body, index)
    totals = 0
    for play in body.iter("PDante"):
        if (item := items.get(mention_name(play.get("id", "")))) is None:
            raise BadFile(path, f"<PDante> names the unknown markable “{play.get('id', '')}”.", line_of(play))
        totals += read_play(path, play, item)
    if totals:
        yield Notice(f"{path.name}: left out {totals} anchors that give totals and name no player.")
    document.items = sorted(items.values(), key=lambda item: (item.data["start"], -item.data["end"]))
    yield document


def _starts(body: Element, index: dict[Element, int], *tags: str) -> list[int]:
    firsts = (block.find(".//W") for block in body.iter(*tags))
    return sorted({0} | {index[word] for word in firsts if word is not None})


def _place_words(document: DocumentRecord, words: list[Element], content: str | None) -> bool:
    """Set the text and tokens, and say whether the file's own text, if it has one, could be used."""
    forms = [(word.text or "").strip() for word in words]
    if content is not None:
        text, tokens, reached = content.removeprefix("\n"), [], 0
        for word, form in zip(words, forms, strict=True):
            start = word.get("start", "")
            if not (start.isdecimal() and len(start) < 12 and reached <= int(start)):
                break
            reached = int(start) + len(form)
            if text[int(start) : reached] != form:
                break
            tokens.append([int(start), reached])
        else:
            document.text, document.data["tokens"] = text, tokens
            return True
    document.text, document.data["tokens"] = join_words(forms, document.data["paragraphs"])
    return content is None


def _markables(path: Path, body: Element, index: dict[Element, int]) -> dict[str, ItemRecord]:
    by_id = {word.get("id", ""): number for word, number in index.items()}
    items: dict[str, ItemRecord] = {}
    for element in body.iter("am", "ne"):
        key = element.get("id", "")
        if not key or mention_name(key) in items or any(each.isspace() or each in "()," for each in key):
            cause = f"Each markable needs a one-word id of its own; this one has “{key}”."
            raise BadFile(path, cause, line_of(element))
        if element.tag == "am":
            group = element.getparent()
            span = _span(path, element, "span", by_id)
            heads = _span(path, group, "head", by_id) if group is not None and group.get("head") else span
        else:
            span = [index[word] for word in element.iter("W")]
            heads = [index[word] for word in element.iterfind("nphead//W")] or span
            if not span:
                raise BadFile(path, f"The markable {key} holds no words.", line_of(element))
        start, last = min(span), max(span)
        features = {name: value for name, value in element.items() if name not in ("id", "span")}
        data = {"start": start, "end": last + 1, "head": min(max(*heads, start), last)}
        items[mention_name(key)] = ItemRecord(key, data | {"masxml": {"features": features}})
    return items


def _span(path: Path, element: Element, attribute: str, by_id: dict[str, int]) -> list[int]:
    """The words named by `w3..w7`."""
    span = element.get(attribute, "")
    names = span.replace("..", " ").replace(",", " ").split()
    if not names or not all(name in by_id for name in names):
        raise BadFile(path, f"The {attribute} “{span}” does not name words of this file.", line_of(element))
    return [by_id[name] for name in names]
