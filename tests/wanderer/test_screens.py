import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axefang.wanderer.screen import ScreenError, load_screen, parse_screen, screens_in

BOARD = b"@*X\n" + b"#\n" * 15


def test_short_rows_are_padded_and_the_title_and_limit_read():
    screen = parse_screen(BOARD + b"Tuesday\n250\n", "screen.1")
    assert screen.rows == ("@*X".ljust(40), *["#".ljust(40)] * 15)
    assert (screen.title, screen.move_limit) == ("Tuesday", 250)


def test_a_file_from_a_dos_or_windows_editor_is_the_same_screen():
    plain = BOARD + b"Tuesday\n250\n"
    dressed = b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n") + b"\x1a\0\0"
    assert parse_screen(dressed, "s") == parse_screen(plain, "s")


@pytest.mark.parametrize("tail", [b"", b"\n", b"# note\n", b"\n0\n", b"  \n-5\n", b"\n\n"])
def test_the_title_and_the_limit_are_optional(tail):
    screen = parse_screen(BOARD + tail, "s")
    assert (screen.title, screen.move_limit) == ("", None)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_any_other_character_stays_as_it_is(encoding):
    assert parse_screen("é?".encode(encoding) + BOARD, "s").rows[0].startswith("é?@")


def test_a_title_cannot_carry_control_codes():
    assert parse_screen(BOARD + b"a\x1b[2Jb\x07\n", "s").title == "a [2Jb"


@pytest.mark.parametrize(
    ("data", "row", "column", "problem"),
    [
        (b"", 1, 1, "16 rows"),
        (BOARD[:-2], 16, 1, "ends after 15"),
        (b"\n" + b"#" * 41 + b"\n" + BOARD, 2, 41, "longer than 40"),
        (BOARD.replace(b"@", b" "), 16, 40, "without a player"),
        (b"\n\n##\0" + BOARD, 3, 3, "printable"),
        (b"#\t" + BOARD, 1, 2, "printable"),
        (BOARD + b"Title\n lots\n", 18, 2, "move limit"),
        (BOARD + b"Title\n" + b"9" * 5000, 18, 1, "move limit"),
        (BOARD + b"x" * 1_000_000, 17, 16_351, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_screen_is_refused_with_its_row_and_column(
    tmp_path, data, row, column, problem
):
    (path := tmp_path / "screen.4").write_bytes(data)
    with pytest.raises(ScreenError, match=f"^screen.4: row {row}, column {column}: .*{problem}"):
        load_screen(path)


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary(max_size=30), st.integers(0, len(BOARD)))
def test_junk_gives_a_whole_screen_or_a_printable_error(junk, place):
    try:
        screen = parse_screen(BOARD[:place] + junk + BOARD[place:], "s")
    except ScreenError as error:
        assert str(error).isprintable()
    else:
        assert [len(row) for row in screen.rows] == [40] * 16


def test_a_folder_lists_its_screens_by_number_in_any_letter_case(tmp_path):
    for name in ("screen.10", "SCREEN.2", "screen.0", "screen.3.bak", "credits"):
        (tmp_path / name).touch()
    (tmp_path / "screen.4").mkdir()
    found = [(number, path.name) for number, path in screens_in(tmp_path).items()]
    assert found == [(2, "SCREEN.2"), (10, "screen.10")]
