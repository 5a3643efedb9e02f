import json
import subprocess
import sys
import time
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import psutil
import pytest

from tttlang.web import loaded_script
from tttlang.web.server import MAX_BUSY_GAMES, MAX_REQUEST_BYTES, GuiServer

ENDLESS = "GAME 15x15\nWIN_LENGTH 5\nPLAYER_BOT 1 mcts:time=999\nPLAYER_BOT 2 mcts:time=999"


def send(gui, path="/page/run", body=None, **headers):
    address = urlsplit(gui.address)
    connection = HTTPConnection(address.hostname, address.port, timeout=60)
    headers = {"X-Token": address.query.removeprefix("token=")} | headers
    body = json.dumps({"script": "GAME 3x3"}) if body is None else body
    connection.request(
        "GET" if path == "/" else "POST", path, None if path == "/" else body, headers
    )
    return connection


def status(*arguments, **headers):
    return send(*arguments, **headers).getresponse().status


def wait_for_status(gui, wanted):
    deadline = time.monotonic() + 50
    while status(gui) != wanted:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_only_its_own_page_is_answered(start_gui):
    gui = start_gui()
    port = urlsplit(gui.address).port
    listening = [c.laddr for c in psutil.Process(gui.pid).net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", port)]
    for path in ("/", "/page/run", "/page/recent"):
        assert status(gui, path) == status(gui, path, Origin=f"http://127.0.0.1:{port}") == 200
    for path in ("/", "/page/run", "/page/recent", "/page/recall", "/page/keep", "/api/run"):
        for header in (
            {"X-Token": ""},
            {"X-Token": "é"},
            {"Host": f"other.example:{port}"},
            {"Origin": "http://other.example"},
            {"Origin": "null"},
        ):
            assert status(gui, path, **header) == 403


def test_bad_and_oversized_requests(start_gui):
    gui = start_gui()
    for body in ("", "[]", '{"script": 3}', "[" * 100_000):
        assert status(gui, body=body) == 400
    assert status(gui, body=" " * (MAX_REQUEST_BYTES + 1)) == 413
    assert status(gui, body=json.dumps({"script": "GAME 3x3\n# \ud800"})) == 200


def test_busy_games_are_limited_and_hanging_up_frees_them(start_gui):
    gui = start_gui()
    thinking = [send(gui, body=json.dumps({"script": ENDLESS})) for _ in range(MAX_BUSY_GAMES)]
    time.sleep(1)
    wait_for_status(gui, 429)
    assert status(gui, "/page/recent") == 200
    thinking[0].close()
    wait_for_status(gui, 200)


def test_a_fault_of_our_own_is_not_taken_for_a_stopped_server(capsys):
    answer = json.loads(GuiServer()._answer(lambda: 1 / 0))
    assert "a fault in tttlang" in answer["problem"]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_thinking_time_is_capped(monkeypatch):
    monkeypatch.setattr(loaded_script, "THINKING_SECONDS", 0.05)
    script = "GAME 15x15\nWIN_LENGTH 5\nTAG bot1 mcts:time=9999"
    assert (
        len(
            loaded_script.LoadedScript(
                loaded_script.ScriptGame(script), Event()
            ).let_one_bot_move()["view"]["choices"]
        )
        == 1
    )


@pytest.mark.parametrize("ending", ["EXIT\nwell played", "HINT", "PLAYER_BOT 2 random"])
def test_play_can_go_on_from_any_valid_script(ending):
    first = loaded_script.LoadedScript(
        loaded_script.ScriptGame(f"GAME 4x4\nPLAYER_CHOICE 1 a1\n{ending}"), Event()
    ).state()
    view = loaded_script.LoadedScript(loaded_script.ScriptGame(first["script"]), Event()).resign()[
        "view"
    ]
    assert view["choices"] == first["view"]["choices"]
    assert f"Player {1 + len(view['choices']) % 2} (" in view["result"].partition(":")[2]


def test_without_the_extra_one_line_says_what_to_install():
    code = "import sys; sys.modules['uvicorn'] = None; from tttlang.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "gui"], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "tttlang[gui]" in done.stderr


def test_a_request_takes_a_number_of_any_size(start_gui):
    gui, keys = start_gui(), {"/page/run": "view", "/page/values": "marks", "/api/values": "notes"}
    for number in (10**20, 10**400, -(10**400)):
        fields = dict.fromkeys(("game", "seed", "effort", "count"), number)
        body = json.dumps({"script": "GAME 3x3\nPLAYER_CHOICE 1 b2", "route": [], **fields})
        for path, key in keys.items():
            assert json.load(send(gui, path, body).getresponse())[key]


def test_the_first_release_s_requests_answer_as_then_and_refuse_to_show_a_variant(start_gui):
    gui = start_gui()

    def answer(script):
        return json.load(send(gui, "/api/run", json.dumps({"script": script})).getresponse())

    view = answer("GAME 3x3\nPLAYER_CHOICE 1 b2")["view"]
    assert view["choices"] == [[1, 2, 2]] and not {"variant", "ending"} & view.keys()
    assert "cannot show a variant" in answer("GAME vanishing")["problem"]
