import json
from pathlib import Path

import pytest

from axefang.door import DoorError, config_text, read_config, read_drop_file

DOOR32 = "2|-1|38400|Host 1.0|7|Ann Real|Vixen|50|45|1|3"
DOOR_SYS = "COM1:|0|8|3|0|Y|Y|Y|Y|Vixen|Town|555|555|hunter2|50|1|01/01/99|2700|45|GR|24"
FILES = {
    "door32.sys": DOOR32,
    "door.sys": DOOR_SYS,
    "dorinfo1.def": "Board|Sy|Sop|COM1|2400|0|Vixen||Town|1|50|45",
    "chain.txt": "7|Vixen|Ann Real||30|F|0|01/01/99|80|24|50|0|0|1|1| 2700.00",
}


def save(path, text, end="\n", encoding="utf-8"):
    path.write_bytes(text.replace("|", end).encode(encoding))
    return path


def test_files_from_real_hosts_read_as_expected(samples):
    folder = samples / "drop-files"
    for sample in json.loads((folder / "expected.json").read_text())["samples"]:
        got = read_drop_file(folder / sample["path"]).summary()
        del got["format"]
        assert got == {key: sample.get(key, sample["handle"]) for key in got}, sample["path"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("encoding", ["cp437", "utf-8-sig", "utf-16"])
def test_a_drop_file_is_known_by_folder_or_content_however_saved(tmp_path, name, end, encoding):
    file = save(tmp_path / name.upper(), f"; note|{FILES[name]}\x1ajunk", end, encoding)
    for caller in read_drop_file(tmp_path), read_drop_file(file.rename(tmp_path / "x")):
        assert (caller.name, caller.seconds_left) == ("Vixen", 2700)


def test_wwiv_counts_seconds_where_others_count_minutes(tmp_path):
    file = save(tmp_path / "door32.sys", DOOR32.replace("Host", "WWIV").replace("45", "2640"))
    assert read_drop_file(file).seconds_left == 2640


def test_an_error_names_the_line_and_never_the_password(tmp_path):
    with pytest.raises(DoorError, match=r"door\.sys, line 20") as error:
        read_drop_file(save(tmp_path / "door.sys", DOOR_SYS.replace("GR", "hunter2")))
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "name", ["Ann's", "", "; x", "# x", "a # b", "dir = x", '"a" ; b', "{node}", "7"]
)
def test_any_name_reads_back_from_a_written_config(tmp_path, name):
    save(tmp_path / "node.cfg", config_text(name, name))
    config = read_config(tmp_path / "NODE.CFG", 4)
    assert (config.board, config.sysop, config.drop_path) == (name, name, tmp_path / "node4")


def test_a_blank_name_and_trailing_comments_keep_their_places(tmp_path):
    config = read_config(save(tmp_path / "n.cfg", "d|2 ; type||Ann # me|0|1|2400;bps|0|"), 1)
    assert (config.board, config.sysop, config.baud) == ("", "Ann", 2400)


def test_the_sample_caller_is_the_sample_sysop():
    config = read_config(Path(__file__).parents[2] / "node1.cfg", 1)
    assert read_drop_file(config.drop_path).name == config.sysop
