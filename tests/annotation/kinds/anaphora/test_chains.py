from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import DisjointSet

from annotation.kinds.anaphora.chains import chains


def test_only_a_settled_link_to_one_antecedent_joins_a_chain():
    answers = {
        "am1": ["DN"],
        "am2": ["DO(ne1)"],
        "am3": ["PR(ne1)"],
        "am4": ["NR"],
        "am5": ["DO(ne1 ne2)"],
        "am6": ["DO(ne1)", "DO(ne5)"],
        "am7": [],
        "am8": ["DO(ne99)"],
    }
    assert chains(answers) == [["am1", "am2"], ["am5"], ["am6"], ["am8"]]


def test_an_antecedent_is_a_mention_whatever_its_own_answer():
    answers = {"a": ["DN"], "b": ["PR(a)"], "c": [], "d": ["DO(b)"], "e": ["DO(c)"]}
    assert chains(answers) == [["a"], ["b", "d"], ["c", "e"]]


@given(st.lists(st.integers(0, 14), min_size=15, max_size=15))
def test_chains_are_the_connected_parts_even_with_cycles(antecedents):
    expected = DisjointSet(map(str, range(15)))
    for key, antecedent in enumerate(antecedents):
        expected.merge(str(key), str(antecedent))
    found = chains({str(key): [f"DO({antecedent})"] for key, antecedent in enumerate(antecedents)})
    assert set(map(frozenset, found)) == set(map(frozenset, expected.subsets()))
