"""Markables in any language, from the dependency parse of a spaCy pipeline."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from annotation.kinds.anaphora.tokens import Segments, Span, paragraph_starts, ranges, segment

# Labels from Universal Dependencies, ClearNLP (English) and TIGER (German).
_PART_OF_A_NAME = frozenset({"compound", "flat", "fixed", "goeswith", "pnc"})
_OUTSIDE = frozenset({"cc", "conj", "cd", "cj", "appos", "app", "mark", "parataxis", "preconj"})
_CLAUSAL = frozenset({"cop", "nsubj", "csubj", "aux", "expl", "obl", "advcl", "advmod"})
_RELATIVE_TAGS = frozenset({"WDT", "WP", "WP$", "PRELS"})


class UnusableModel(ValueError):
    """The message says what the requester should do."""


@lru_cache(maxsize=1)
def _pipeline(model: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise UnusableModel("spaCy is not installed. Run: pip install 'crowdgame[spacy]'") from None
    # By name only: spacy.load would also take any folder on the server, or import any package.
    if model not in spacy.util.get_installed_models():
        raise UnusableModel(f"The spaCy model “{model}” is not installed on the server.")
    pipeline = spacy.load(model, exclude=["ner", "lemmatizer"])
    if "parser" not in pipeline.pipe_names:
        raise UnusableModel(f"The spaCy model “{model}” has no dependency parser.")
    return pipeline


def parse(text: str, model: str, language: str) -> tuple[Segments, list[str], list[Span]]:
    """The text's segments, its tags and its markables."""
    pipeline = _pipeline(model)
    if pipeline.lang != language.lower().replace("_", "-").split("-")[0]:
        raise UnusableModel(f"The spaCy model “{model}” is for “{pipeline.lang}”, not “{language}”.")
    rough = segment(text, language)
    tokens: list[list[int]] = []
    sentences, tags, spans = [], [], {}
    for first, last in ranges(rough.paragraphs, len(rough.tokens)):
        offset, stop = rough.tokens[first][0], rough.tokens[last - 1][1]
        if stop - offset > pipeline.max_length:
            raise UnusableModel(f"spaCy takes paragraphs of at most {pipeline.max_length:,} characters.")
        # A parser takes line ends for words, so it reads the paragraph with single spaces.
        places = [at for at in range(offset, stop) if not (text[at].isspace() and text[at - 1].isspace())]
        parsed = pipeline("".join(" " if text[at].isspace() else text[at] for at in places))
        before = len(tokens)
        tokens += [[places[word.idx], places[word.idx + len(word) - 1] + 1] for word in parsed]
        tags += [word.tag_ if pipeline.lang == "en" else word.pos_ for word in parsed]
        sentences += [before + sentence.start for sentence in parsed.sents]
        for start, end, head in _phrases(parsed):
            spans[before + start, before + end] = before + head
    paragraphs = paragraph_starts(text, tokens)
    ordered = sorted(spans, key=lambda span: (span[0], -span[1]))
    segments = Segments(tokens, sorted({*sentences, *paragraphs}), paragraphs)
    return segments, tags, [Span(*span, spans[span]) for span in ordered]


def _label(word: Any) -> str:
    return str(word.dep_).split(":")[0]


def _phrases(parsed: Any) -> Iterator[Span]:
    for word in parsed:
        possessive = "Yes" in word.morph.get("Poss")
        relative = word.tag_ in _RELATIVE_TAGS or "Rel" in word.morph.get("PronType")
        if relative or _label(word) in _PART_OF_A_NAME:
            continue
        determined = any(_label(child) == "det" for child in word.children)
        if word.pos_ not in ("NOUN", "PROPN", "PRON") and not (possessive or determined):
            continue
        # In Universal Dependencies a predicate noun heads its whole clause.
        predicate = any(_label(child) == "cop" for child in word.children)
        start = last = word.i
        for child in word.children:
            label = _label(child)
            preposition = label == "case" and child.i < word.i
            if not (label in _OUTSIDE or child.is_punct or preposition or (predicate and label in _CLAUSAL)):
                start, last = min(start, child.left_edge.i), max(last, child.right_edge.i)
        while last > word.i and parsed[last].text in ",.;:!?":
            last -= 1
        yield Span(start, last + 1, word.i)
