from typing import Any

from annotation.kinds.base import Answer, BadAnswer, Kind, Source, SpamRules


class Choice(Kind):
    name = "choice"
    title = "Choice: one label for each text or picture"
    needs_labels = True
    spam = SpamRules(any_class_ceiling=0.9, chance_agreement=True)

    def answers(self, source: Source, key: str, raw: object) -> list[Answer]:
        # A JSON client may send the label "1" as a number.
        label = str(raw) if type(raw) is int else raw
        if not isinstance(label, str) or label not in source.labels:
            raise BadAnswer(f"The answer must be one of the labels: {', '.join(source.labels)}.")
        return [Answer(label)]

    def present(self, source: Source, key: str) -> dict[str, Any]:
        return {"text": source.text, "title": source.title, "image": source.image, "labels": source.labels}
