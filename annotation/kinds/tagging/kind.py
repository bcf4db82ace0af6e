import unicodedata
from collections.abc import Sequence
from typing import Any

from annotation.kinds.base import Answer, BadAnswer, Kind, Source

MAX_TAGS = 20
MAX_TAG_LENGTH = 100
PLURAL_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))
SHOWN = ("creator", "date", "credit", "rights")  # The rest of the catalogue would give answers away.


def normalise(tag: str) -> str:
    """Case and spacing only. Workers group plurals, which takes a dictionary."""
    return " ".join(unicodedata.normalize("NFC", tag).lower().split())


class Tagging(Kind):
    name = "tagging"
    title = "Tagging: words that describe each artwork"
    many_answers = True
    free_text = True
    skip_reasons = ("no_picture",)

    def answers(self, source: Source, key: str, raw: object) -> list[Answer]:
        tags = [raw] if isinstance(raw, str) else raw
        if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
            raise BadAnswer("The answer must be a tag or a list of tags.")
        if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in tags):
            raise BadAnswer(f"Send at most {MAX_TAGS} tags of at most {MAX_TAG_LENGTH} characters.")
        distinct: dict[str, Answer] = {}
        for answer in map(self.recorded, tags):
            if any(unicodedata.category(character) in ("Cc", "Cs") for character in answer.canonical):
                raise BadAnswer("A tag cannot hold control characters.")
            if answer.canonical:
                distinct.setdefault(answer.canonical, answer)
        if not distinct:
            raise BadAnswer("Add at least one tag, or skip.")
        return list(distinct.values())

    def present(self, source: Source, key: str) -> dict[str, Any]:
        return {"title": source.title, "image": source.image} | {
            name: source.data.get(name, "") for name in SHOWN
        }

    def recorded(self, answer: str) -> Answer:
        tag = normalise(answer)
        return Answer(tag, "" if tag == answer else answer)

    def spellings(self, answer: str) -> Sequence[str]:
        """With its regular plurals and singulars. Feedback cannot wait for a worker and its dictionary."""
        swaps = (*PLURAL_ENDINGS, *(pair[::-1] for pair in PLURAL_ENDINGS))
        return [answer, *(answer.removesuffix(old) + new for old, new in swaps if answer.endswith(old))]

    def item_text(self, source: Source, key: str) -> str:
        return source.title

    def answer_class(self, answer: str) -> str:
        return "tag"
