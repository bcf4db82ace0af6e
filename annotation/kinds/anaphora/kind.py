from collections.abc import Callable, Mapping, Sequence
from typing import Any

from annotation.kinds.anaphora.answers import CLASSES, LINKING, mention_name, parse
from annotation.kinds.anaphora.chains import chains
from annotation.kinds.anaphora.passage import passage
from annotation.kinds.anaphora.priors import markable_prior
from annotation.kinds.base import Answer, BadAnswer, Kind, Prior, Source, SpamRules

MAX_ANTECEDENTS = 20
MAX_NOTATION = 500
_LONGEST_MARKABLE = 100_000
_MEANINGS = {
    "DN": "not mentioned before",
    "DO": "refers to",
    "PR": "a property of",
    "NR": "refers to nothing",
}


class Anaphora(Kind):
    name = "anaphora"
    title = "Anaphora: what each phrase in a text refers to"
    shared_document = True
    has_priors = True
    skip_reasons = ("not_selectable", "out_of_context_window", "parse_error")
    spam = SpamRules(ceilings={"DN": 0.9}, floors={"DO": 0.1}, chance_agreement=True)
    class_names = {
        "DN": "New mentions",
        "DO": "Links to earlier mentions",
        "PR": "Descriptions",
        "NR": "Phrases that refer to nothing",
    }
    wording = (*_MEANINGS.values(), " and ")

    def answers(self, source: Source, key: str, raw: object) -> list[Answer]:
        link = parse(raw) if isinstance(raw, str) and len(raw) <= MAX_NOTATION else None
        if link is None:
            raise BadAnswer("The answer must be DN, NR, DO(antecedent ...) or PR(antecedent).")
        if not link.well_formed:
            needs = "needs an antecedent" if link.relation in LINKING else "takes no antecedent"
            raise BadAnswer(f"{link.relation} {needs}.")
        if len(link.antecedents) > (most := 1 if link.relation == "PR" else MAX_ANTECEDENTS):
            raise BadAnswer(f"{link.relation} takes at most {most} antecedent{'s' * (most > 1)}.")
        markables = passage(source).markables
        for name in link.antecedents:
            if name not in markables or markables[name].hidden:
                raise BadAnswer(f"This text has no markable {name}.")
            if name == mention_name(key):
                raise BadAnswer("A phrase cannot be its own antecedent.")
        return [Answer(str(link))]

    def present(self, source: Source, key: str) -> dict[str, Any]:
        return {"text": self.item_text(source, key), "markable": mention_name(key)}

    def present_document(self, source: Source) -> dict[str, Any]:
        """Tokens as [word, the space after it]: JavaScript counts characters differently from Python."""
        text = passage(source)
        following = [start for start, _ in text.tokens[1:]] + [len(text.text)]
        return {
            "title": source.title,
            "language": source.language,
            "tokens": [
                [text.text[start:end], text.text[end:stop]]
                for (start, end), stop in zip(text.tokens, following, strict=False)
            ],
            "sentences": text.sentences,
            "paragraphs": text.paragraphs,
            "markables": [
                {"id": name, "start": each.start, "end": each.end, "head": each.head}
                for name, each in text.markables.items()
                if not each.hidden
            ],
        }

    def recorded(self, answer: str) -> Answer:
        return Answer(str(parse(answer) or answer))

    def rank(self, item: Mapping[str, Any]) -> int:
        """By first word, and an enclosing markable before those inside it."""
        return int((item["start"] + 1) * _LONGEST_MARKABLE - (item["end"] - item["start"]))

    def item_text(self, source: Source, key: str) -> str:
        text = passage(source)
        return text.phrase(text.markable(key))

    def describe(self, source: Source, answer: str, translate: Callable[[str], str] = str) -> str:
        link, text = parse(answer), passage(source)
        if link is None or not link.well_formed:
            return f"{answer} (malformed)"
        phrases = (
            f"“{text.phrase(text.markables[name])}”" if name in text.markables else name
            for name in link.antecedents
        )
        return f"{translate(_MEANINGS[link.relation])} {translate(' and ').join(phrases)}".strip()

    def classes(self, labels: Sequence[str]) -> Sequence[str]:
        return CLASSES

    def answer_class(self, answer: str) -> str:
        return answer[:2]

    def well_formed(self, answer: str) -> bool:
        link = parse(answer)
        return link is not None and link.well_formed

    def chains(self, answers: Mapping[str, Sequence[str]]) -> list[list[str]]:
        return chains(answers)

    def prior(self, source: Source, key: str) -> Prior:
        return markable_prior(source, key)
