"""From a graph of annotations to artworks, tags, validations, reviews and players."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from crowdgame.formats.album import is_web_address
from crowdgame.formats.moments import moment
from crowdgame.formats.museum import profiles
from crowdgame.formats.museum.tags import NO_ARTWORK, REVIEWER, UNKNOWN_PLAYER, placeholder
from crowdgame.formats.museum.verdicts import Verdicts, verdict
from crowdgame.formats.open_annotation.nodes import Link, Nodes, term
from crowdgame.formats.open_annotation.vocabulary import FACTS, key_of
from crowdgame.formats.records import (
    BadFile,
    DecisionRecord,
    DocumentRecord,
    ItemRecord,
    Notice,
    PlayerRecord,
    ReadOptions,
    Record,
    ReviewRecord,
)
from crowdgame.formats.tabular.values import flag, number
from crowdgame.formats.wording import counted, quoted

_ANSWER_TO = {name: role for role, names in profiles.ANSWERS.items() for name in names.split()}
_REMARKS = {
    "other": "left out {} with no tag in words, such as comments, links and reviews of those",
    "empty": "left out {} with an empty tag",
    "drafts": "took the fullest spelling of {} with several",
}


class Reading:
    """One file, whose graph may come in parts that each hold whole artworks."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.verdicts = path, Verdicts(path, options.verdict_words)
        self.remarks: Counter[str] = Counter()

    def whole(self, parts: Iterable[Nodes]) -> Iterator[Record]:
        found = False
        for nodes in parts:
            for record in self.records(nodes):
                found = True
                yield record
        if not found:
            cause = "No annotation in it is a tag: a body in words, with the motivation or purpose tagging."
            raise BadFile(self.path, cause)
        yield from self.notices()

    def notices(self) -> list[Notice]:
        said = (
            _REMARKS[what].format(counted(count, "annotation"))
            for what, count in self.remarks.items()
            if count
        )
        return [Notice(f"{self.path.name}: {remark}.") for remark in said] + self.verdicts.notices()

    def records(self, nodes: Nodes) -> Iterator[Record]:
        documents: dict[str, DocumentRecord] = {}
        tags: dict[str, list[tuple[ItemRecord, str]]] = {}  # By annotation.
        judgements: list[str] = []
        name = ""
        try:
            for name, node in nodes.items():
                if "target" not in node and "body" not in node:
                    if nodes.says(name, "type", "artwork"):
                        _describe(nodes, name, _document(documents, key_of(name) or name))
                    elif player := _player(nodes, name):
                        yield player
                elif any(_is_annotation(nodes, target) for target in nodes.all(name, "target")):
                    judgements.append(name)
                else:
                    tags[name] = self._tag(nodes, name, documents)
            for name in judgements:
                judged = [each for target in nodes.all(name, "target") for each in tags.get(target, ())]
                if not judged or nodes.says(name, "motivation", "commenting", "replying", "questioning"):
                    self.remarks["other"] += 1
                    continue
                for item, tag in judged:
                    self._judge(nodes, name, item, tag)
        except ValueError as error:
            raise BadFile(self.path, f"In {quoted(name[-60:])}: {error}") from None
        for document in documents.values():
            for item in document.items:  # Validations were added last, and RDF keeps no order.
                if all(decision.at for decision in item.decisions):
                    item.decisions.sort(key=lambda decision: decision.at.timestamp() if decision.at else 0)
            yield placeholder(document)

    def _tag(
        self, nodes: Nodes, name: str, documents: dict[str, DocumentRecord]
    ) -> list[tuple[ItemRecord, str]]:
        node = nodes[name]
        draft = "annotator" in node and "motivation" not in node  # The Steve release states no motivation.
        tagging = draft or nodes.says(name, "motivation", "tagging")

        def is_tag(body: str) -> bool:
            return nodes.says(body, "purpose", "tagging") if nodes.all(body, "purpose") else tagging

        texts = _texts(nodes, name, is_tag)
        words = list(dict.fromkeys(text for text in texts if text.strip()))
        if not words:
            self.remarks["empty" if texts else "other"] += 1
            return []
        if draft and len(words) > 1:  # One tag as it was being typed: "n", "napoleon", "napoleon?".
            self.remarks["drafts"] += 1
            words = [max(words, key=lambda word: (len(word.strip(" ?")), -len(word)))]
        found = []
        for key, image in _artworks(nodes, nodes.all(name, "target")) or [(NO_ARTWORK, "")]:
            document = _document(documents, key)
            document.image = document.image or image
            found += [(document.items[0], word) for word in words]
        for item, word in found if "unproposed" not in node else ():
            item.decisions.append(self._decision(nodes, name, word))
        return found

    def _decision(self, nodes: Nodes, name: str, tag: str) -> DecisionRecord:
        node = nodes[name]
        return DecisionRecord(
            _author(nodes, name) or UNKNOWN_PLAYER,
            tag,
            validation="agree" in node,
            agree=_flag(nodes, name, "agree") is not False,
            at=_created(nodes, name),
            seconds=number(nodes.one(name, "seconds"), "seconds"),
            rating=number(nodes.one(name, "rating"), "rating", 100),
            prompted=bool(_flag(nodes, name, "prompted")),
        )

    def _judge(self, nodes: Nodes, name: str, item: ItemRecord, tag: str) -> None:
        if "agree" in nodes[name]:
            item.decisions.append(self._decision(nodes, name, tag))
            return
        # Our own verdict needs the word only if its meaning is changed.
        if stated := nodes.one(name, "verdict"):
            word = nodes.one(name, "word")
            changed = word and verdict(word, self.verdicts.overrides) != verdict(word, {})
            given = [(self.verdicts(word) if changed else verdict(stated, {}), word)]
        else:
            given = [(self.verdicts(word), word) for word in map(str.strip, _texts(nodes, name)) if word]
        reviewer, explanation = _author(nodes, name) or REVIEWER, nodes.one(name, "comment")
        item.reviews += [
            ReviewRecord(reviewer, tag, *each, explanation, _created(nodes, name)) for each in given
        ]


def _is_annotation(nodes: Nodes, name: str) -> bool:
    return bool(nodes.all(name, "target") or nodes.all(name, "body"))


def _document(documents: dict[str, DocumentRecord], key: str) -> DocumentRecord:
    if key not in documents:
        documents[key] = DocumentRecord(str(key), items=[ItemRecord(str(key))])
    return documents[key]


def _describe(nodes: Nodes, name: str, document: DocumentRecord) -> None:
    document.title = str(nodes.one(name, "title"))
    document.data = {
        fact: str(value) for fact, each in FACTS.items() if (value := nodes.one(name, term(each)))
    }
    if is_web_address(image := nodes.one(name, "contenturl")):
        document.image = str(image)
    document.items[0].hidden = bool(_flag(nodes, name, "hidden"))


def _player(nodes: Nodes, name: str) -> PlayerRecord | None:
    answers = {
        _ANSWER_TO[each]: str(values[0])
        for each, values in nodes[name].items()
        if each in _ANSWER_TO and values
    }
    excluded = _flag(nodes, name, "excluded")
    if answers.keys() - {"language"} or (
        (answers or excluded is not None) and nodes.says(name, "type", "person")
    ):
        return replace(profiles.player_record(_person(nodes, name), answers), excluded=excluded)
    return None


def _texts(nodes: Nodes, name: str, wanted: Callable[[str], bool] = lambda body: True) -> list[str]:
    """The words in an annotation's bodies. Of a choice of bodies, the first is the default."""
    texts = list(nodes.all(name, "bodyvalue")) if wanted("") else []
    for given in nodes.all(name, "body"):
        body = nodes.one(given, "items") if nodes.says(given, "type", "choice") else given
        if not isinstance(body, Link):
            texts += [body] if wanted("") else []
        elif wanted(body):
            described = nodes.one(body, "source") or body
            texts += (
                nodes.all(body, "value")[:1]
                or nodes.all(described, "preflabel")[:1]
                or nodes.all(described, "label")[:1]
            )
    return list(map(str, texts))


def _artworks(nodes: Nodes, targets: list[str]) -> list[tuple[str, str]]:
    """(Key, picture's address) of each target. A tag on a part of a picture is a tag on the picture."""
    found = {}
    for target in targets:
        members = nodes.all(target, "items")[: 1 if nodes.says(target, "type", "choice") else None]
        for member in members or [target]:
            whole = str(nodes.one(member, "source", "full") or member).partition("#xywh=")[0]
            is_picture = nodes.says(whole, "type", "image", "stillimage") and is_web_address(whole)
            found[key_of(member) or whole] = whole if is_picture else ""
    return [(key, image) for key, image in found.items() if key and not key.startswith("_:")]


def _author(nodes: Nodes, name: str) -> str:
    return _person(nodes, nodes.one(name, "creator", "annotator"))


def _person(nodes: Nodes, name: str) -> str:
    if (own := key_of(name)) is not None:
        return own
    return str(nodes.one(name, "nickname", "nick", "name") if name.startswith("_:") else name)


def _flag(nodes: Nodes, name: str, property: str) -> bool | None:
    return flag(stated, property) if (stated := nodes.one(name, property)) else None


def _created(nodes: Nodes, name: str) -> datetime | None:
    text = nodes.one(name, "created").strip()
    return moment(text) if text not in ("", "None") else None
