"""Plain text: one document a file, with its markables found for it or marked in it."""

from collections.abc import Iterator
from pathlib import Path

from annotation.kinds.anaphora.english.tagger import looks_english
from annotation.kinds.anaphora.parsed import UnusableModel, parse
from annotation.kinds.anaphora.tokens import is_english, segment
from crowdgame.formats import limits, marked_text
from crowdgame.formats.coreference.draft import Draft, Mention
from crowdgame.formats.decoding import encoding_notices, read_text
from crowdgame.formats.records import BadFile, Notice, ReadOptions, Record

MAX_BYTES = 8 * limits.MB  # Every player downloads the whole text; this is two long novels.
_HOW_TO_MARK = "start the file with the line #marked and put [[double brackets]] around each phrase"
_WAYS_OUT = (
    f"Either {_HOW_TO_MARK}, or import a CoNLL file, or name a spaCy model for the project's language."
)


def read(path: Path, options: ReadOptions) -> Iterator[Record]:
    limits.check_size(path, MAX_BYTES)
    text = read_text(path)
    yield from encoding_notices(path)
    if marked_text.is_marked(text):
        yield from marked_text.records(path, text, options)
        return
    draft = Draft(path.stem, text=text)
    if options.spacy_model:
        try:
            segments, draft.tags, spans = parse(text, options.spacy_model, options.language)
        except UnusableModel as error:
            raise BadFile(path, str(error)) from None
        draft.mentions = [Mention(start, end, head=head) for start, end, head in spans]
    elif is_english(options.language):
        segments = segment(text)
    else:
        cause = f"Markables are found only in English, and the project's language is “{options.language}”."
        raise BadFile(path, f"{cause} {_WAYS_OUT}")
    draft.tokens, draft.sentences, draft.paragraphs = segments
    draft.words = [text[start:end] for start, end in draft.tokens]
    if not draft.words:
        raise BadFile(path, "There is no text in it.")
    if not options.spacy_model:
        if not looks_english(draft.words):
            raise BadFile(
                path, f"This does not look like English, which is the project's language. {_WAYS_OUT}"
            )
        draft.find_english_markables()
    if not draft.mentions:
        yield Notice(f"{path.name}: no markables were found in it.")
    if "[[" in text:
        yield Notice(
            f"{path.name}: its brackets were read as text. To mark phrases yourself, {_HOW_TO_MARK}."
        )
    yield draft.document(path.name, options.language)
