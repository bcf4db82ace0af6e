"""What a tag is about."""

from reputation.lexicon.frequencies import ENGLISH, base_language, words_of
from reputation.lexicon.variants import singular
from reputation.lexicon.wordnet import ADJECTIVE, NOUN, VERB, WordNet

OTHER = "other"
_LINKS = frozenset("of in on at with and by for from".split())
# The nearest of these above a sense names its topic. Otherwise its lexicographer file does.
_BRANCHES = {
    ("person", 0): "people",
    ("people", 0): "people",
    ("clothing", 0): "clothing",
    ("footwear", 1): "clothing",
    ("structure", 0): "buildings",
    ("vehicle", 0): "vehicles",
    ("color", 0): "colours",
    ("creation", 1): "art",
    ("artistic_movement", 0): "art",
    ("spiritual_being", 0): "religion and myth",
    ("imaginary_being", 0): "religion and myth",
    ("religion", 0): "religion and myth",
}
_CATEGORIES = {
    f"noun.{category}": topic
    for topic, categories in {
        "animals": "animal",
        "plants": "plant",
        "people": "person body",
        "food": "food",
        "objects": "artifact",
        "nature": "object phenomenon",
        "places": "location",
        "materials": "substance",
        "activities": "act event process",
        "feelings": "feeling motive",
        "qualities": "attribute shape state",
        "times": "time",
        "ideas": "cognition communication",
    }.items()
    for category in categories.split()
}
_TOPS = {"animal": "animals", "plant": "plants", "food": "food"}
TOPICS = tuple(sorted({*_BRANCHES.values(), *_CATEGORIES.values(), OTHER}))


def head_of(tag: str, wordnet: WordNet) -> str:
    """The WordNet entry that an English tag is about: "oak_tree" for "old oak trees in snow"."""
    words = words_of(tag)
    for whole in (tag.lower().replace(" ", "_"), "_".join(words), "".join(words)):
        if len(words) > 1 and wordnet.base_forms(whole):
            return wordnet.base_forms(whole)[0]
    words = words[: next((n for n, word in enumerate(words) if n and word in _LINKS), len(words))]
    if pair := wordnet.base_forms("_".join(words[-2:])) if len(words) > 1 else None:
        return pair[0]
    for word in reversed(words):
        if wordnet.base_forms(word):
            lemma = singular(word, wordnet)
            return lemma if wordnet.offsets(lemma) else wordnet.base_forms(word)[0]
    return words[-1] if words else ""


def senses_of(head: str, wordnet: WordNet, most: int = 3) -> list[int]:
    """The likeliest noun senses in a picture. WordNet's own order comes from running text."""
    senses = wordnet.offsets(head)
    # A crane is a bird before it is a writer, but Paris is a city before it is a plant.
    senses = [n for n in senses if head in wordnet.sense(n).words][:most] or senses[:most]
    if not senses or wordnet.offsets("color")[0] in wordnet.ancestors(senses[0]):
        return senses
    physical = wordnet.offsets("physical_entity")[0]

    def rank(offset: int) -> int:
        sense = wordnet.sense(offset)
        if physical not in wordnet.ancestors(offset):
            return 2
        if sense.category == "noun.person":  # Often a figure of speech, like "tiger" for a fierce one.
            return 1 if offset == senses[0] and wordnet.uses[head, NOUN] > 2 else 2
        return 0 if sense.category == "noun.Tops" and head in _TOPS else 1

    return sorted(senses, key=rank)


def topic_of(tag: str, language: str, wordnet: WordNet) -> str:
    """One of `TOPICS`. WordNet is English, so the tags of other languages are all "other"."""
    return topic_of_head(head_of(tag, wordnet), wordnet) if base_language(language) == ENGLISH else OTHER


def topic_of_head(head: str, wordnet: WordNet) -> str:
    senses, part = senses_of(head, wordnet), wordnet.usual_part(head)
    if not senses:
        return {ADJECTIVE: "qualities", VERB: "activities"}.get(part or "", OTHER)
    above, sense = wordnet.ancestors(senses[0]), wordnet.sense(senses[0])
    branches = [
        (above[offset], topic)
        for (lemma, n), topic in _BRANCHES.items()
        if (offset := wordnet.offsets(lemma)[n]) in above
    ]
    topic = (
        min(branches)[1] if branches else _CATEGORIES.get(sense.category) or _TOPS.get(sense.words[0], OTHER)
    )
    return "qualities" if part == ADJECTIVE and topic not in ("colours", "materials") else topic
