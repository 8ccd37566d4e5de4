"""Bytes to text."""

import pytest

from axefang.decoding import decoded

TEXTS = ["", "hello there\n", 'name = "Café"\r\n', "José", "Strauß", "Zoë", "╔══╗\n║hi║\n╚══╝"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("padding", [b"", b"\x1a", b"\0"])
def test_text_is_the_same_however_it_was_saved(text, encoding, padding):
    assert decoded(text.encode(encoding) + padding) == text


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_every_letter_of_cp437_survives_anywhere_in_a_short_alias(encoding):
    letters = bytes(range(128, 256)).decode("cp437")
    aliases = [form.format(each) for each in letters for form in ("{}", "Jos{}", "{}mile")]
    assert [decoded(alias.encode(encoding)) for alias in aliases] == aliases


def test_cp437_that_ends_like_unfinished_utf_8_is_cp437():
    assert decoded("τ╛".encode("cp437")) == "τ╛"


def test_art_full_of_escape_codes_is_text_up_to_its_sauce():
    art = "\x1b[1;33m░▒▓\x1b[0m\r\n"
    assert decoded(art.encode("cp437") + b"\x1aSAUCE00\xff\0\0") == art


def test_one_accent_at_the_end_of_a_long_file_is_seen():
    text = "x" * 300_000 + "é\n"
    assert decoded(text.encode()) == decoded(text.encode("cp437")) == text
