from concurrent.futures import ThreadPoolExecutor

import pytest

from reputation.lexicon.wordnet import RELEASE, install


@pytest.mark.parametrize("word", ["dog", "paris", "person", "wheel", "entity", "still_life", "buttocks"])
def test_the_light_reading_of_a_noun_equals_nltks_own(wordnet, word):
    for offset in wordnet.offsets(word):
        synset, sense = wordnet.synset_from_pos_and_offset("n", offset), wordnet.sense(offset)
        wholes = synset.part_holonyms() + synset.member_holonyms() + synset.substance_holonyms()
        assert (sense.category, list(sense.words)) == (synset.lexname(), synset.lemma_names())
        assert set(sense.wholes) == {each.offset() for each in wholes}
        assert wordnet.depth(offset) == synset.min_depth()
        assert set(wordnet.ancestors(offset)) == {
            each.offset() for path in synset.hypernym_paths() for each in path
        }


def test_racing_first_uses_leave_one_whole_copy(tmp_path, wordnet, folder):
    with ThreadPoolExecutor(3) as pool:
        (target,) = set(pool.map(install, [tmp_path / "new"] * 3))
    assert [each.name for each in target.parent.iterdir()] == [RELEASE]
    sizes = [
        {file.name: file.stat().st_size for file in each.iterdir()} for each in (target, folder / RELEASE)
    ]
    assert sizes[0] == sizes[1]
