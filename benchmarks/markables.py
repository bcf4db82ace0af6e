"""How well markables are found in plain English: python -m benchmarks.markables [SPACY_MODEL]

Phrase Detectives' texts are scored against the game's visible markables. GUM and LitBank are other genres,
with other conventions: GUM marks no expletives but does mark events and modifiers, and LitBank marks only
people, places and the like, so only its recall means anything.
"""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from crowdgame.formats import registry
from crowdgame.formats.records import DocumentRecord, ReadOptions


def read(path: Path, spacy_model: str = "") -> DocumentRecord:
    records = registry.read(path, ReadOptions("anaphora", spacy_model=spacy_model))
    return next(record for record in records if isinstance(record, DocumentRecord))


def words(document: DocumentRecord) -> list[str]:
    return [document.text[start:end] for start, end in document.data["tokens"]]


def compare(found: DocumentRecord, gold: DocumentRecord) -> Counter[str]:
    """Count matches, one to one, after aligning the two documents' words."""
    blocks = SequenceMatcher(None, words(found), words(gold), autojunk=False).get_matching_blocks()
    place = {ours + step: theirs + step for ours, theirs, size in blocks for step in range(size)}
    ours, theirs = [item.data for item in found.items], [item.data for item in gold.items if not item.hidden]
    heads = Counter(place.get(each["head"]) for each in ours) & Counter(each["head"] for each in theirs)
    spans = {(place.get(each["start"]), place.get(each["end"] - 1)) for each in ours}
    exact = sum((each["start"], each["end"] - 1) in spans for each in theirs)
    return Counter(found=len(ours), gold=len(theirs), head=heads.total(), span=exact)


def phrase_detectives(data: Path, spacy_model: str = "") -> Iterator[tuple[str, Counter[str]]]:
    for path in sorted(data.glob("phrase-detectives/text/*.txt")):
        gold = read(data / f"phrase-detectives/game/{path.stem}-game.xml")
        yield path.stem, compare(read(path, spacy_model), gold)


def other_genres(data: Path, spacy_model: str = "") -> Iterator[tuple[str, Counter[str]]]:
    for path in sorted([*data.glob("formats/gum/*.conllu"), *data.glob("formats/litbank/*.conll")]):
        gold = read(path)
        with TemporaryDirectory() as folder:
            (text := Path(folder, "text.txt")).write_text(gold.text, encoding="utf-8")
            yield path.stem, compare(read(text, spacy_model), gold)


def main() -> None:
    data = Path(os.environ.get("CROWDGAME_TEST_DATA", "../shared/data"))
    model = "".join(sys.argv[1:2])
    rows = dict(phrase_detectives(data, model))
    rows["Phrase Detectives, all"] = sum(rows.values(), Counter[str]())
    print(f"{'':42}{'gold':>6}{'found':>6}   head P / R    span P / R")
    for name, count in (rows | dict(other_genres(data, model))).items():
        shares = [
            100 * count[match] / count[side] for match in ("head", "span") for side in ("found", "gold")
        ]
        print(f"{name:42}{count['gold']:6}{count['found']:6}", *(f"{share:6.1f}" for share in shares))
    sample = "\n\n".join(
        path.read_text("utf-8") for path in sorted(data.glob("phrase-detectives/text/*.txt"))
    )
    with TemporaryDirectory() as folder:
        for copies in (1, 10):
            (text := Path(folder, "text.txt")).write_text("\n\n".join([sample] * copies), encoding="utf-8")
            began = time.process_time()
            tokens = len(read(text, model).data["tokens"])
            print(f"{tokens:,} tokens: {time.process_time() - began:.2f} s of CPU")


if __name__ == "__main__":
    main()
