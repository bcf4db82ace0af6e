"""From a graph of annotations to artworks, tags, validations, reviews and players."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from crowdgame.formats.album import is_web_address
from crowdgame.formats.moments import moment
from crowdgame.formats.museum import profiles
from crowdgame.formats.museum.tags import NO_ARTWORK, REVIEWER, UNKNOWN_PLAYER, placeholder
from crowdgame.formats.museum.verdicts import Verdicts, verdict
from crowdgame.formats.open_annotation import ends
from crowdgame.formats.open_annotation.nodes import Nodes, term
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
    "other": ("annotation", "left out {} with no tag in words, such as comments, links and reviews of those"),
    "empty": ("annotation", "left out {} with an empty tag"),
    "drafts": ("annotation", "took the fullest spelling of {} with several"),
    "linked": ("page", "did not fetch {} of annotations that it links to. Download and import any with tags"),
}
_NAMES = ("nickname", "nick", "name", "emailsha1", "mboxsha1sum", "email", "mbox")  # Of an agent with no id.
_JUDGING = ("assessing", "moderating")
_PAGES = ("annotationpage", "annotationlist", "orderedcollectionpage")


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
        if not (found or self.remarks["linked"]):
            cause = "No annotation in it is a tag: a body in words, with the motivation or purpose tagging."
            raise BadFile(self.path, cause)
        yield from self.notices()

    def notices(self) -> list[Notice]:
        said = (
            remark.format(counted(count, noun))
            for what, (noun, remark) in _REMARKS.items()
            if (count := self.remarks[what])
        )
        return [Notice(f"{self.path.name}: {remark}.") for remark in said] + self.verdicts.notices()

    def records(self, nodes: Nodes, keys: Mapping[str, str] = {}) -> Iterator[Record]:
        """`keys` names the artwork for a target that has another id."""
        self.remarks["linked"] += len(_linked_pages(nodes))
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
                    tags[name] = self._tag(nodes, name, documents, keys)
            for name in judgements:
                judged = [each for target in nodes.all(name, "target") for each in tags.get(target, ())]
                judges = "motivation" not in nodes[name] or nodes.says(name, "motivation", *_JUDGING)
                if not (judged and judges):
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
        self, nodes: Nodes, name: str, documents: dict[str, DocumentRecord], keys: Mapping[str, str]
    ) -> list[tuple[ItemRecord, str]]:
        node = nodes[name]
        draft = "annotator" in node and "motivation" not in node  # The Steve release states no motivation.
        tags = ends.tags(nodes, name, draft or nodes.says(name, "motivation", "tagging"))
        given = list({(tag.text, _author(nodes, tag.body)): tag for tag in tags if tag.text.strip()}.values())
        if not given:
            self.remarks["empty" if tags else "other"] += 1
            return []
        if draft and len(given) > 1:  # One tag as it was being typed: "n", "napoleon", "napoleon?".
            self.remarks["drafts"] += 1
            given = [max(given, key=lambda tag: (len(tag.text.strip(" ?")), -len(tag.text)))]
        found = []
        for key, image in (ends.artworks(nodes, name) or {NO_ARTWORK: ""}).items():
            document = _document(documents, keys.get(key, key))
            document.image = document.image or ("" if key in keys else image)
            found += [(document.items[0], tag.text) for tag in given]
            if "unproposed" not in node:
                document.items[0].decisions += [self._decision(nodes, name, *tag) for tag in given]
        return found

    def _decision(self, nodes: Nodes, name: str, tag: str, body: str = "") -> DecisionRecord:
        """Where several people add to one annotation, each body says who did, and when."""
        node = nodes[name]
        return DecisionRecord(
            _author(nodes, body) or _author(nodes, name) or UNKNOWN_PLAYER,
            tag,
            validation="agree" in node,
            agree=_flag(nodes, name, "agree") is not False,
            at=_created(nodes, body) or _created(nodes, name),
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
            words = (each.text.strip() for each in ends.words(nodes, name))
            given = [(self.verdicts(word), word) for word in words if word]
        reviewer, explanation = _author(nodes, name) or REVIEWER, nodes.one(name, "comment")
        item.reviews += [
            ReviewRecord(reviewer, tag, *each, explanation, _created(nodes, name)) for each in given
        ]


def _is_annotation(nodes: Nodes, name: str) -> bool:
    return bool(nodes.all(name, "target") or nodes.all(name, "body"))


def _linked_pages(nodes: Nodes) -> set[str]:
    """The pages that are named, but whose annotations are not here."""
    named = set()
    for name, node in nodes.items():
        if "target" not in node and nodes.says(name, "type", *_PAGES, "annotationcollection", "layer"):
            named |= {*node.get("first", ()), *node.get("next", ())}
            named |= {name} if nodes.says(name, "type", *_PAGES) else set()
    return {name for name in named if not {"items", "resources"} & nodes.get(name, {}).keys()}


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


def _author(nodes: Nodes, name: str) -> str:
    return _person(nodes, agent) if (agent := nodes.one(name, "creator", "annotator")) else ""


def _person(nodes: Nodes, name: str) -> str:
    if (own := key_of(name)) is not None:
        return own
    return str(nodes.one(name, *_NAMES) if name.startswith("_:") else name)


def _flag(nodes: Nodes, name: str, property: str) -> bool | None:
    return flag(stated, property) if (stated := nodes.one(name, property)) else None


def _created(nodes: Nodes, name: str) -> datetime | None:
    text = nodes.one(name, "created").strip()
    return moment(text) if text not in ("", "None") else None
