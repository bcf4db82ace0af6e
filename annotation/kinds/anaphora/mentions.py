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
    deictic="this that these those there here",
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
    "am is are was were be been being become becomes became 'm 're as called".split()
)
_ADVERBS = frozenset("not n't also only now still just once".split())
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
    opens_sentence = bool(passage.sentences) and passage.sentences[passage.sentence_of(head)] == head
    name = tag.startswith(_NAME_TAGS) if tag else passage.word(head).istitle() and not opens_sentence
    alone = markable.end - markable.start == 1
    if not english:
        form = "pronoun" if alone and tag.startswith(_PRONOUN_TAGS) else "name" if name else "phrase"
    elif word in _PRONOUNS and (alone or not name):
        word = _PRONOUNS[word]
        form = _PRONOUN_FORMS[word]
    elif alone and word in _LONE_WORDS:
        form = _LONE_WORDS[word]
    else:
        form = "name" if name else _DETERMINERS.get(first, "bare")
    verb = lower(markable.start - 2) if before in _ADVERBS else before
    predicate = english and verb in _BEFORE_PROPERTY
    return Mention(markable, position, form, word, passage.phrase(markable).lower(), first, before, predicate)
