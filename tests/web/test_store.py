import os

import pytest

from tttlang.session.journal import state_folder
from tttlang.web import store
from tttlang.web.page_errors import Problem


def keep(script, key=None, version=None):
    return store.Store().keep(script, {"title": script[:9]}, key, version)


def kept():
    return sorted(store.Store().recall(each["key"])["script"] for each in store.Store().recent())


def test_two_tabs_that_change_one_script_both_keep_theirs():
    first = keep("GAME 3x3")
    assert keep("GAME 4x4", **first)["key"] == first["key"]
    assert keep("GAME 5x5", **first)["key"] != first["key"]
    assert kept() == ["GAME 4x4", "GAME 5x5"]


def test_the_oldest_make_way_by_number_and_by_size(monkeypatch):
    monkeypatch.setattr(store, "MAX_KEPT_SCRIPTS", 3)
    monkeypatch.setattr(store, "MAX_KEPT_BYTES", 10)
    for time, script in enumerate("abcd", 1):
        key = keep(script)["key"]
        os.utime(state_folder() / "page" / f"{key}.ttt", (time, time))
    assert kept() == ["b", "c", "d"]
    keep("e" * 9)
    assert kept() == ["d", "e" * 9]
    assert len(list((state_folder() / "page").iterdir())) == 4


def test_a_key_names_nothing_but_a_kept_script():
    (state_folder() / "other.ttt").write_text("GAME 3x3")
    for ask in (store.Store().recall, lambda key: keep("GAME 4x4", key)):
        with pytest.raises(Problem, match="no such game"):
            ask("../other")


def test_a_folder_that_cannot_be_written_is_reported():
    (state_folder() / "page").write_text("")
    with pytest.raises(Problem, match="Download it"):
        keep("GAME 3x3")
    assert kept() == []
