"""Which tags are one tag: plural and singular, and the spellings of a compound."""

import re

from annotation.kinds.tagging.kind import normalise
from reputation.lexicon.frequencies import ENGLISH, base_language, zipf_table
from reputation.lexicon.wordnet import NOUN, WordNet

OWN_USE_SHARE = 0.25  # A plural used this often in a sense of its own, like "woods", is its own word.
RARER_SINGULAR = 0.5  # Zipf. "Physics" is no plural of the much rarer "physic".


def group_key(tag: str, language: str, wordnet: WordNet) -> str:
    """The readable form that a tag's variants share. Outside English, only case and spacing are safe."""
    tag = normalise(tag)
    if base_language(language) != ENGLISH or not tag or "_" in tag:
        return tag
    lemma = tag.replace(" ", "_")
    if "_" not in lemma or not wordnet.offsets(lemma):
        head, of, rest = lemma.partition("_of_")
        *modifiers, noun = re.split("([_-])", head)
        lemma = "".join([*modifiers, singular(noun, wordnet), of, rest])
    return _usual_spelling(lemma, wordnet).replace("_", " ")


def singular(word: str, wordnet: WordNet) -> str:
    """The singular of an English noun, unless the word has a life of its own, like "glasses" or "Wales"."""
    zipf = zipf_table(ENGLISH)
    forms = [form for form in wordnet.base_forms(word) if form != word and len(form) > 1]
    forms = [form for form in forms if not all(wordnet.sense(n).instance for n in wordnet.offsets(form))]
    if not forms or word.endswith("ss"):
        return word
    # "Leaves" is leaf before leave, as WordNet's exceptions list them; "vases" is vase, not the rare "vas".
    base = forms[0] if word.endswith("ves") else max(forms, key=lambda form: zipf.get(form, 0))
    own = [wordnet.sense(offset) for offset in wordnet.offsets(word)]
    if not own:
        # A common word that WordNet lacks, such as "this" or "does", only looks like a plural.
        return word if zipf.get(word, 0) > zipf.get(base, 0) + 2 else base
    if zipf.get(base, 0) < zipf.get(word, 0) - RARER_SINGULAR:
        return word
    if wordnet.offsets(word)[0] == wordnet.offsets(base)[0]:
        return base
    uses, base_uses = wordnet.uses[word, NOUN], wordnet.uses[base, NOUN]
    if word not in own[0].words:  # Written with a capital: a name, unless the singular is an everyday noun.
        return (
            base
            if base_uses > max(uses, 1) and not wordnet.sense(wordnet.offsets(base)[0]).instance
            else word
        )
    return word if own[0].category == "noun.artifact" or uses > OWN_USE_SHARE * base_uses else base


def _usual_spelling(lemma: str, wordnet: WordNet) -> str:
    """One of "hot dog", "hot-dog" and "hotdog", where WordNet gives them the same sense."""
    parts = re.split("[_-]", lemma)
    if len(parts) == 1:
        return lemma
    spaced, hyphenated, joined = (joint.join(parts) for joint in ("_", "-", ""))
    for spelling in (spaced, hyphenated):
        if senses := wordnet.offsets(spelling):
            return joined if set(senses) & set(wordnet.offsets(joined)) else spelling
    return lemma
