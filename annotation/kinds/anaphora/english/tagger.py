"""Penn Treebank tags: each word's commonest tag in TextBlob's lexicon, corrected from its neighbours."""

from collections.abc import Mapping, Sequence

from annotation.kinds.anaphora.tokens import ranges

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
BE = frozenset("be am is are was were been being 'm 're".split())
SUBJECTS = frozenset("i he she we they thou who".split())
INDEFINITES = frozenset(
    {first + last for first in ("some", "any", "every", "no") for last in ("thing", "body", "one")}
    | {"none", "nought", "naught"}
)
_PRONOUNS = (
    "i me you he him she it we us they them thou thee ye hers ours yours theirs myself yourself thyself "
    "himself herself itself oneself ourselves yourselves themselves"
)
_FIXED = {
    **dict.fromkeys(_PRONOUNS.split(), "PRP"),
    **dict.fromkeys("my your thy his its our their".split(), "PRP$"),
    **dict.fromkeys("oh ah alas hello yes okay ok".split(), "UH"),
    **dict.fromkeys(["cannot", "ca", "wo", "'ll", "'d"], "MD"),
    **dict.fromkeys("n't whither thither hither thence whence yonder meanwhile".split(), "RB"),
    **dict.fromkeys(INDEFINITES, "NN"),
    **dict.fromkeys(["'", '"', "``", "''", "“", "”", "‘", "«", "»"], "''"),
    **dict.fromkeys([";", ":", "--", "-", "–", "—", "...", "…"], ":"),
    **dict.fromkeys(".!?", "."),
    **dict.fromkeys("([{", "-LRB-"),
    **dict.fromkeys(")]}", "-RRB-"),
    **dict.fromkeys("$£€", "$"),
    **{",": ",", "%": "NN", "&": "CC", "one": "CD"},
}
_ARTICLES = frozenset("a an the every".split())
_OBJECTS = frozenset("me him her us them".split())
_DO = frozenset("do does did".split())
# After these, "to" is a preposition: "went to school".
_GOING = frozenset("go goes going gone went come came back up down due next".split())
_FUNCTION_WORDS = frozenset("the of and to is was that with you it he she they for are this".split())


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


def looks_english(words: Sequence[str]) -> bool:
    """False only for a text with hardly any English function words, and many unknown words."""
    from textblob.en import lexicon

    spelled = [word.lower() for word in words if word.isalpha()]
    return (
        len(spelled) < 15
        or sum(word in _FUNCTION_WORDS for word in spelled) >= 0.05 * len(spelled)
        or sum(word in lexicon for word in spelled) >= 0.7 * len(spelled)
    )


def tag(words: Sequence[str], sentences: Sequence[int]) -> list[str]:
    from textblob.en import lexicon, parser  # Slow, as it imports NLTK.

    tags: list[str] = []
    for first, last in ranges(sentences, len(words)):
        sentence = words[first:last]
        forms = [_lookup_form(sentence, number, lexicon) for number in range(len(sentence))]
        guesses = [_first_guess(form, guess, lexicon) for form, guess in parser.find_tags(forms)]
        tags += _in_context([plain(word) for word in sentence], guesses, lexicon)
    return tags


def _lookup_form(sentence: Sequence[str], number: int, lexicon: Mapping[str, str]) -> str:
    """A capital letter says nothing at the start of a sentence or a quotation."""
    word = sentence[number].replace("’", "'")
    opening = not number or _FIXED.get(sentence[number - 1]) in ("''", ":", ".")
    name_follows = "".join(sentence[number + 1 : number + 2])[:1].isupper()
    known_name = lexicon.get(word, "").startswith("NNP") and (
        name_follows or lexicon.get(word.lower(), "NN") in NOUNS | {"MD"}
    )
    return word.lower() if opening and word.lower() in lexicon and not known_name else word


def _first_guess(word: str, guess: str, lexicon: Mapping[str, str]) -> str:
    if word.lower() in _FIXED and word not in ("US", "IT"):
        return _FIXED[word.lower()]
    if not any(letter.isalnum() for letter in word):
        return "SYM"
    if word not in lexicon:
        if word[0].isupper():
            return "NNP"
        if "-" in word and lexicon.get(word.rsplit("-", 1)[1]) in ("NN", "NNS"):
            return lexicon[word.rsplit("-", 1)[1]]
    return guess.split("|")[0]


def _can_be_verb(word: str, lexicon: Mapping[str, str]) -> bool:
    stems = (word, word.removesuffix("e"), word + word[-1:])
    return any(lexicon.get(stem + end, "").startswith("VB") for stem in stems for end in ("ing", "ed"))


def _in_context(words: list[str], tags: list[str], lexicon: Mapping[str, str]) -> list[str]:
    words, tags = ["", "", *words, "", ""], ["", "", *tags, ".", "."]
    for at in range(2, len(words) - 2):
        tags[at] = _function_word(words, tags, at) or _content_word(words, tags, at, lexicon) or tags[at]
    return tags[2:-2]


def _function_word(words: list[str], tags: list[str], at: int) -> str | None:
    before, after = tags[at - 1], tags[at + 1]
    match words[at]:
        case "her":
            modifier = after in ADJECTIVES | {"VBN", "VBG", "CD"} and tags[at + 2] in NOUNS | ADJECTIVES | {
                ","
            }
            noun = (after in NOUNS and words[at + 1] not in INDEFINITES) or words[at + 1] == "own"
            return "PRP$" if noun or modifier or (before == "IN" and after in ("VB", "VBZ")) else "PRP"
        case "'s":
            if words[at - 1] == "let":
                return "PRP"
            return "POS" if before in NOUNS | {"CD", "JJ"} and after != "DT" else "VBZ"
        case "'" if before in ("NNS", "NNPS", "NNP") and words[at - 1].endswith("s"):
            return "POS" if after in NOUNS | ADJECTIVES else None
        case "there":
            verb_follows = after in FINITE or words[at + 1] in BE or words[at + 1] == "'s"
            return "EX" if verb_follows or (words[at - 1] in BE - {"be", "been"} and after == "DT") else "RB"
        case "that":
            if after in FINITE or words[at + 1] == "'s":
                return "WDT" if before in NOUNS or words[at - 1] in ("all", "those") else "DT"
            governed = before in ("IN", "TO", "") and words[at - 1] != "so"
            if after in (".", ":") or (governed and after in NOUNS | ADJECTIVES | {",", "IN"}):
                return "DT"
            return "DT" if after == "NN" and before not in NOUNS and tags[at + 2] not in FINITE else "IN"
        case "like" if before in ("MD", "TO") or words[at - 1] in SUBJECTS | {"n't", "you"}:
            return "VB"
        case "mine" if before not in ADJECTIVES | NOUNS | {"DT", "PRP$"}:
            return "PRP"
    return None


def _content_word(words: list[str], tags: list[str], at: int, lexicon: Mapping[str, str]) -> str | None:
    word, own, before, after = words[at], tags[at], tags[at - 1], tags[at + 1]
    determined = words[at - 1] in _ARTICLES or before in ("PRP$", "POS")
    described = before == "JJ" and (words[at - 2] in _ARTICLES or tags[at - 2] in ("PRP$", "JJ"))
    nominal_follows = after in NOUNS | ADJECTIVES
    if own in ("VB", "VBP", "VBZ", "MD") and word not in BE | {"has", "have", "'s"}:
        governed = before == "IN" and words[at - 1] in ("of", "in", "for", "with", "at", "by", "from", "into")
        if determined or described or governed or (words[at - 1] == "no" and own != "MD"):
            return "NNS" if own == "VBZ" else "NN"
    elif own in ("VBG", "VBN", "VBD") and (determined or (described and own == "VBG")):
        return "JJ" if nominal_follows or (after == "," and own != "VBG") else "NN"
    elif own in ("JJ", "RB") and determined and after in FINITE | {"IN", ".", ":", "TO"}:
        return "NN"
    elif own == "VBN" and (words[at - 1] in SUBJECTS or words[at + 1] in INDEFINITES):
        return "VBD"
    elif own in ("NN", "JJ") and not determined and _can_be_verb(word, lexicon):
        lead = at - 2 if before == "RB" else at - 1
        object_follows = after in ("DT", "PRP$") or (after == "PRP" and words[at + 1] not in SUBJECTS)
        if tags[lead] == "MD" or (words[lead] in _DO and lead != at - 1):
            return "VB"
        if words[lead] in SUBJECTS and own == "NN":
            return "VBP"
        if before == "PRP" and (tags[at - 2] == "MD" or words[at - 2] in _DO | {"let"}) and own == "NN":
            return "VB"
        if before in ("TO", "CC", "", ",", ":", "''", "RB", "PRP") and object_follows:
            return "VB"
        if before in NOUNS and words[at + 1] in _OBJECTS:
            return "VBD"
        if before == "TO" and own == "NN" and words[at - 2] not in _GOING and after not in FINITE:
            return "VB"
    elif own == "NNS" and not determined and _can_be_verb(word.removesuffix("s"), lexicon):
        subject = words[at - 1] in ("he", "she", "it", "who", "which")
        if subject or (before in NOUNS and after in ("DT", "PRP$")):
            return "VBZ"
    return None
