"""The surface form of each markable, and the nearest others that look like it. One pass per text."""

from dataclasses import dataclass

from annotation.kinds.anaphora.passage import Markable, Passage


def _table(**lists: str) -> dict[str, str]:
    return {word: name for name, words in lists.items() for word in words.split()}


_PRONOUNS = _table(
    i="i me my mine myself",
    we="we us our ours ourselves",
    you="you your yours yourself yourselves thou thee thy thine ye",
    he="he him his himself",
    she="she her hers herself",
    it="it its itself",
    they="they them their theirs themselves",
)
_PRONOUN_FORMS = _table(speaker="i we you", pronoun="he she they", it="it")
_LONE_WORDS = _table(
    deictic="this that these those there here both all latter former",
    indefinite="nothing something anything everything nobody somebody anybody everybody none someone anyone "
    "everyone what who whose",
)
_DETERMINERS = _table(
    definite="the",
    demonstrative="this that these those",
    possessed="my our your his her its their thy",
    indefinite="a an some any no another other many much few several each every such what more",
)
_BEFORE_PROPERTY = frozenset(
    "am is are was were be been being become becomes became 'm 're as like what called".split()
)
_ADVERBS = frozenset("not n't also only now still just once".split())
_BEFORE_DETERMINER = ("all", "both", "half", "only", "even", "not")
_CLOSED = frozenset([*_PRONOUNS, *_DETERMINERS])
_LONGEST = 30  # Tokens of a markable that are looked at.
_PLURAL_TAGS = {"NN": False, "NNP": False, "NNS": True, "NNPS": True}
_NAME_TAGS = ("NNP", "PROPN")
_PRONOUN_TAGS = ("PRP", "PRON")

PRONOUN_FORMS = frozenset(_PRONOUN_FORMS.values())


@dataclass(slots=True)
class Mention:
    markable: Markable
    position: int  # In reading order.
    form: str
    word: str  # What two mentions of one thing tend to share: the head, or a pronoun's person and gender.
    phrase: str
    first: str
    before: str
    predicate: bool  # It follows a copula.
    plural: bool | None
    content: frozenset[str]  # Its longer words up to the head.
    previous: "Mention | None" = None  # The nearest earlier one with the same word.
    following: "Mention | None" = None
    repeated: bool = False  # The whole phrase has occurred before.
    fragment: bool = False  # A longer markable has the same head.


def mentions(passage: Passage, language: str) -> dict[str, Mention]:
    """By mention name. Hidden markables cannot be antecedents, so nothing looks back to them."""
    english = language.lower().replace("_", "-").split("-")[0] == "en"
    ordered = sorted(passage.markables.items(), key=lambda each: (each[1].start, -each[1].end))
    found = {name: _mention(passage, each, n, english) for n, (name, each) in enumerate(ordered)}
    latest: dict[str, Mention] = {}
    phrases = set()
    for mention in found.values():
        previous = latest.get(mention.word)
        if previous and previous.markable.head == mention.markable.head:
            mention.fragment, previous = True, previous.previous
        mention.previous, mention.repeated = previous, mention.phrase in phrases
        if not (mention.markable.hidden or mention.fragment):
            latest[mention.word] = mention
            phrases.add(mention.phrase)
            if previous:
                previous.following = mention
    return found


def _mention(passage: Passage, markable: Markable, position: int, english: bool) -> Mention:
    def lower(token: int) -> str:
        return passage.word(token).lower().replace("’", "'") if token >= 0 else ""

    head = markable.head
    if head > markable.start and lower(head) in ("'s", "'"):
        head -= 1
    word, first, before = lower(head), lower(markable.start), lower(markable.start - 1)
    tag = passage.tags[head] if passage.tags else ""
    follows_word = head > 0 and lower(head - 1)[-1:].isalnum()
    name = tag.startswith(_NAME_TAGS) or (english and follows_word and passage.word(head)[:1].isupper())
    words = [lower(token) for token in range(markable.start, min(markable.end, markable.start + _LONGEST))]
    alone = len(words) == 1
    plural = _PLURAL_TAGS.get(tag)
    if not english:
        form = "pronoun" if alone and tag.startswith(_PRONOUN_TAGS) else "name" if name else "phrase"
    elif word in _PRONOUNS and (alone or not ("and" in words or passage.word(head) == "US")):
        word = _PRONOUNS[word]
        form, plural = _PRONOUN_FORMS[word], None if word == "you" else word in ("we", "they")
    elif word in _LONE_WORDS and (alone or words == ["the", word]):
        form = _LONE_WORDS[word]
    else:
        determiner = words[1] if first in _BEFORE_DETERMINER and not alone else first
        form = "name" if name else _DETERMINERS.get(determiner, "bare")
    if english and "and" in words:
        plural = None
    verb = lower(markable.start - 2) if before in _ADVERBS else before
    content = frozenset(each for each in words[: head - markable.start + 1] if len(each) > 3) - _CLOSED
    predicate = english and verb in _BEFORE_PROPERTY
    return Mention(markable, position, form, word, " ".join(words), first, before, predicate, plural, content)
