"""A corpus as nodes in the shape of compact JSON-LD. Both writers serialise these, so their graphs are equal."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from annotation.kinds import KINDS
from crowdgame.formats.album import is_web_address
from crowdgame.formats.museum.verdicts import WORD_FOR
from crowdgame.formats.open_annotation.vocabulary import CONTEXT, FACTS, OWN, address_iri, mint
from crowdgame.formats.records import (
    Corpus,
    DecisionRecord,
    DocumentRecord,
    InterpretationRecord,
    ItemRecord,
    ReviewRecord,
)
from crowdgame.formats.wording import counted

Node = dict[str, Any]

_FOAF = {"age": "foaf:age", "gender": "foaf:gender"}


class Description:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.slug, self.kind = corpus, quote(corpus.slug, safe=""), KINDS[corpus.kind]
        self.id = f"urn:crowdgame:project:{self.slug}"
        self.page = f"{self.id}:page:1"
        self._people: dict[tuple[str, str], Node] = {}
        self._left_out: Counter[str] = Counter()

    def collection(self) -> Node:
        rights = address_iri(self.corpus.licence)
        node = {"@context": CONTEXT, "id": self.id, "type": "AnnotationCollection", "label": self.corpus.name}
        return _filled(node | {"rights": rights, "dc:rights": "" if rights else self.corpus.licence})

    def players(self) -> Iterator[Node]:
        for player in self.corpus.players():
            profile = {
                _FOAF.get(name, OWN + quote(name, safe="")): str(answer)
                for name, answer in player.profile.items()
            }
            own = {f"{OWN}anonymous": player.anonymous, f"{OWN}excluded": player.excluded}
            yield _filled(self._person("player", player.key) | own | profile)

    def artworks(self) -> Iterator[tuple[Node, list[Node]]]:
        """Each artwork, with the annotations on it and on those."""
        for document in self.corpus.documents():
            for item in document.items:
                self._left_out.update({"skip": len(item.skips), "comment": len(item.comments)})
                self._left_out["uploaded picture"] += bool(
                    document.image and not is_web_address(document.image)
                )
                artwork = self._artwork(document, item)
                source = address_iri(document.image or str(document.data.get("url", "")))
                target = {"id": artwork["id"], "type": "SpecificResource", "source": source}
                yield (
                    artwork,
                    list(
                        self._annotations(
                            item, target if source and artwork["id"] != item.key else artwork["id"]
                        )
                    ),
                )

    def left_out(self) -> list[str]:
        return [f"Left out {counted(count, what)}." for what, count in self._left_out.items() if count]

    def _person(self, role: str, name: str) -> Node:
        if (role, name) not in self._people:
            self._people[role, name] = {"id": mint(self.slug, role, name), "type": "Person", "nickname": name}
        return self._people[role, name]

    def _artwork(self, document: DocumentRecord, item: ItemRecord) -> Node:
        # A key such as a IIIF canvas's address is what other tools know the artwork by.
        own_iri = item.key and address_iri(item.key) == item.key and "#" not in item.key
        node = {
            "id": item.key if own_iri else mint(self.slug, "artwork", item.key),
            "type": f"{OWN}Artwork",
            "dcterms:identifier": item.key,
            "dcterms:title": document.title,
            "schema:contentUrl": document.image if is_web_address(document.image) else "",
            f"{OWN}hidden": item.hidden or None,
        }
        return _filled(node | {name: str(document.data.get(fact) or "") for fact, name in FACTS.items()})

    def _annotations(self, item: ItemRecord, target: Node | str) -> Iterator[Node]:
        base = mint(self.slug, "annotation", item.key)
        results = (
            {each.answer: each for each in item.result.interpretations}
            if item.result and not item.hidden
            else {}
        )
        first: dict[str, str] = {}  # A tag's first annotation is the one that others judge.
        for number, decision in enumerate(item.decisions, 1):
            if not decision.validation:
                tag = self.kind.recorded(decision.answer).canonical
                first.setdefault(tag, iri := f"{base}:{number}")
                node = self._tag(iri, decision.answer, target, results.get(decision.canonical or tag))
                yield node | self._act(decision)
        judgements: list[tuple[str, str, Node]] = [
            *(
                (f"{base}:{n}", each.answer, self._validation(each))
                for n, each in enumerate(item.decisions, 1)
                if each.validation
            ),
            *(
                (f"{base}:review:{n}", each.answer, self._review(each))
                for n, each in enumerate(item.reviews, 1)
            ),
        ]
        for iri, answer, judgement in judgements:
            if (tag := self.kind.recorded(answer).canonical) not in first:
                first[tag] = f"{iri}:tag"
                yield self._tag(first[tag], answer, target, results.get(tag)) | {f"{OWN}unproposed": True}
            yield {"@context": CONTEXT, "id": iri, "type": "Annotation", **judgement, "target": first[tag]}

    def _tag(self, iri: str, typed: str, target: Node | str, result: InterpretationRecord | None) -> Node:
        body = {"type": "TextualBody", "purpose": "tagging", "value": typed}
        node = {
            "@context": CONTEXT,
            "id": iri,
            "type": "Annotation",
            "motivation": "tagging",
            "body": body,
            "target": target,
        }
        if result is None:
            return node
        if term := address_iri(result.term):
            node["body"] = body | {"skos:closeMatch": {"id": term}}
        outcome = {
            f"{OWN}state": result.state,
            f"{OWN}score": _number(result.score),
            f"{OWN}reviewedVerdict": WORD_FOR[result.verdict],
            f"{OWN}predictedUsefulness": _number(result.usefulness),
            f"{OWN}predictionReasons": " ".join(result.reasons),
        }
        return node | _filled(outcome)

    def _act(self, decision: DecisionRecord) -> Node:
        node = {
            "creator": self._person("player", decision.player),
            "created": _time(decision.at),
            f"{OWN}seconds": _number(decision.seconds),
            f"{OWN}rating": _number(decision.rating),
            f"{OWN}prompted": decision.prompted or None,
            f"{OWN}excluded": decision.excluded or None,
        }
        return _filled(node)

    def _validation(self, decision: DecisionRecord) -> Node:
        body = {"type": "TextualBody", "value": "agree" if decision.agree else "disagree"}
        return {"motivation": "moderating", "body": body, f"{OWN}agree": decision.agree} | self._act(decision)

    def _review(self, review: ReviewRecord) -> Node:
        verdict = WORD_FOR[review.verdict] or "no verdict"
        node = {
            "motivation": "oa:assessing",  # Older copies of the context lack the short name.
            "body": {"type": "TextualBody", "value": review.word or verdict},
            "creator": self._person("reviewer", review.reviewer),
            "created": _time(review.at),
            f"{OWN}verdict": verdict,
            f"{OWN}word": review.word,
            "rdfs:comment": review.explanation,
        }
        return _filled(node)


def _filled(node: Node) -> Node:
    return {name: value for name, value in node.items() if value is not None and value != ""}


def _number(value: float | None) -> float | None:
    """JSON-LD reads 2.0 as an integer, so Turtle must be given one too."""
    if value is None:
        return None
    return int(value) if value % 1 == 0 and abs(value) < 2**53 else float(value)


def _time(at: datetime | None) -> str | None:
    return at.astimezone(UTC).isoformat().replace("+00:00", "Z") if at else None
