"""CoNLL-UA, "exploded", in the form that the Universal Anaphora scorer reads (Yu et al. 2022)."""

from collections.abc import Callable
from typing import BinaryIO

from crowdgame.formats.coreference.layout import Layout, Losses, Names, Placed, one_word
from crowdgame.formats.coreference.treebank import misc_column, sentence_lines, word_columns
from crowdgame.formats.records import Corpus

_COLUMNS = (
    "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM"
)


def write(corpus: Corpus, stream: BinaryIO) -> list[str]:
    losses, names = Losses(), Names()
    stream.write(f"# global.columns = {_COLUMNS}\n".encode())
    for document in corpus.documents():
        # Closing brackets carry no id here, so no two mentions may cross.
        layout = Layout(document, losses, lambda one, other: True, non_referring=True)
        properties = sum(each.link is not None and each.link.relation == "PR" for each in layout.mentions)
        losses["Left out what each property (PR) is a property of"] += properties
        name = names.unique(one_word(document.key))
        lines = [f"# newdoc id = {name}", *sentence_lines(layout, name, _columns(layout)), ""]
        stream.write("\n".join(lines).encode())
    return losses.sentences()


def _columns(layout: Layout) -> Callable[[int, int], list[str]]:
    wholes: dict[int, list[str]] = {}
    for whole, parts in layout.parts().items():
        for part in parts:
            wholes.setdefault(part, []).append(str(whole))
    openers, seen = {}, set[int]()
    for number, mention in enumerate(layout.mentions, 1):
        entity = f"{mention.entity}{'' if mention.refers else '-Pseudo'}"
        meaning = _meaning(mention, mention.entity in seen)
        opener = f"(EntityID={entity}|MarkableID=markable_{number}|Min={mention.head + 1}|SemType={meaning}"
        if mention.entity in wholes:
            opener += "|ElementOf=" + ",".join(wholes.pop(mention.entity))
        openers[mention.key] = opener + ")" * (mention.end - mention.start == 1)
        seen.add(mention.entity)

    def columns(at: int, _: int) -> list[str]:
        # The scorer takes closing brackets only before the opening ones.
        closers = ")" * len(layout.closing.get(at, ()))
        identity = closers + "".join(openers[each.key] for each in layout.opening.get(at, ())) or "_"
        # Words are numbered through the document.
        return [str(at + 1), *word_columns(layout, at), *"___", misc_column(layout, at), identity, *"____"]

    return columns


def _meaning(mention: Placed, seen: bool) -> str:
    relation = mention.link.relation if mention.link else ""
    if not mention.refers:
        return "predicate" if relation == "PR" else "expletive"
    return "do" if seen or (mention.link and len(mention.link.antecedents) > 1) else "dn"
