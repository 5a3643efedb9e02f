"""--encoding names the code page of a file that does not state it."""

import io

import pytest

import tttlang

TEXTS = {
    "a.sgf": "(;PB[{}];B[hh])",
    "a.ttt": 'GAME 3x3\nPLAYER_NAME 1 "{}"\n',
    "a.psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n{}\nAnn\n-1\n",
    "a.txt": '[Black "{}"]\n1. h8\n',
    "a.jsonl": '{{"width": 3, "height": 3, "choices": [], "players": [{{"name": "{}"}}, {{}}]}}\n',
}


@pytest.mark.parametrize("file", TEXTS)
@pytest.mark.parametrize(
    ("name", "saved_as", "given"),
    [("Иван", "cp1251", "Windows-1251"), ("表示", "cp932", "Shift_JIS"), ("Õie", "utf-8", "gbk")],
)
def test_a_code_page_is_for_text_that_is_not_unicode(tmp_path, file, name, saved_as, given):
    (tmp_path / file).write_bytes(TEXTS[file].format(name).encode(saved_as))
    (record,) = tttlang.load(tmp_path / file, encoding=given)
    assert record.game.players[0].name == name


def test_a_file_that_states_its_code_page_is_believed():
    (record,) = tttlang.load(io.BytesIO("(;CA[gbk]PB[张三])".encode("gbk")), encoding="cp1251")
    assert record.game.players[0].name == "张三"


@pytest.mark.parametrize("file", ["a.sgf", "a.ttt"])
def test_text_that_is_not_in_the_code_page_gets_a_warning(tmp_path, file):
    (tmp_path / file).write_bytes(TEXTS[file].format("é !").encode("cp1252"))
    with pytest.warns(UserWarning, match="Windows-1252"):
        list(tttlang.load(tmp_path / file, encoding="gbk"))


def test_a_script_is_fixed_and_played_on_in_its_code_page(ttt_in_process, tmp_path):
    path = tmp_path / "a.ttt"
    path.write_bytes('GAME 3x3\nPLAYER_NAME 1 "张三"\nPLAYER_CHOICE 张三 b2\n'.encode("gbk"))
    assert ttt_in_process("check", "a.ttt", "--fix", "--encoding", "gbk").returncode == 0
    done = ttt_in_process("shell", "a.ttt", "--encoding", "gbk", input="NOTE 天元\nSAVE a.ttt\n")
    assert "张三 (X)" in done.stdout and not done.stderr
    assert path.read_text("gbk").endswith("PLAYER_CHOICE 1 b2\nNOTE 天元\n")


@pytest.mark.parametrize("name", ["klingon", "rot13", ""])
def test_a_name_that_is_no_code_page_is_refused(ttt_in_process, name):
    done = ttt_in_process("run", "-", "--encoding", name)
    assert done.returncode == 2 and "is not a code page" in done.stderr
