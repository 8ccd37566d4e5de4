"""One save over another."""

import pytest

from axefang.node.editors.saving import merged


def entries(letters):
    return [{"say": each} for each in letters]


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("a", "ab", "ac", "acb"),
        ("", "b", "c", "cb"),
        ("a", "ab", "ab", "ab"),
        ("abc", "Abc", "abC", "AbC"),
        ("abc", "ac", "abcd", "acd"),
        ("abc", "xabc", "bc", "xbc"),
        ("ab", "Xb", "Yb", "Xb"),
        ("ab", "XYb", "a", "XY"),
        ("aa", "a", "aab", "ab"),
    ],
)
def test_the_entries_of_a_list_are_merged_in_their_places(base, mine, theirs, both):
    assert merged(*map(entries, (base, mine, theirs))) == entries(both)


def test_flags_are_merged_and_numbers_are_not():
    assert merged(["dark", "safe"], ["dark"], ["dark", "safe", "indoors"]) == ["dark", "indoors"]
    assert merged([1, 5], [2, 5], [1, 9]) == [2, 5]
