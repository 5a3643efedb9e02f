"""What `ttt lsp` puts on the wire, by the specification: its life, and an editor's capabilities."""

import json
import re
import subprocess

URI = "untitled:a.ttt"
NAME = {"textDocument": {"uri": URI}}
NOT_INITIALIZED, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS = -32002, -32600, -32601, -32602
CONTENT_MODIFIED = -32801
SCRIPT = """\
GAME 3x3
PLAYER_CHOICE 1 b2 # one
VARIATION
PLAYER_CHOICE 1 a1
END_VARIATION
GAME 3x3
NOTE "🐱" // two
"""


def request(name, method, **params):
    return {"id": name, "method": method} | ({"params": params} if params else {})


def opening(text=SCRIPT):
    item = {"uri": URI, "languageId": "ttt", "version": 1, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": item}}


def talk(*messages):
    """The answers by their requests' ids, and all else that the server sent."""
    bodies = [json.dumps({"jsonrpc": "2.0", **each}) for each in [*messages, {"method": "exit"}]]
    framed = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    done = subprocess.run(["ttt", "lsp"], input=framed.encode(), capture_output=True, timeout=100)
    parts = re.split(rb"Content-Length.*?\r\n\r\n", done.stdout, flags=re.S)
    sent = [json.loads(part) for part in parts[1:]]
    answers = {
        each["id"]: each["error"]["code"] if "error" in each else each["result"]
        for each in sent
        if "method" not in each
    }
    return answers, [each for each in sent if "method" in each]


def at(line, character=0):
    return {"line": line, "character": character}


def hover(name):
    return request(name, "textDocument/hover", **NAME, position=at(1))


def fixes(name):
    asked = {"range": {"start": at(6), "end": at(6)}, "context": {"diagnostics": [], "only": [""]}}
    return request(name, "textDocument/codeAction", **NAME, **asked)


def test_every_request_is_answered_and_only_a_running_server_acts():
    answers, others = talk(
        opening(),
        {"method": "textDocument/didOpen", "params": {}},
        hover("early"),
        request("early shutdown", "shutdown"),
        request("bad start", "initialize", processId=1),
        request("start", "initialize", capabilities={}),
        request("again", "initialize", capabilities={}),
        hover("unopened"),
        request("unreadable", "textDocument/hover", position=1),
        request("unknown", "$/dance"),
        request("stop", "shutdown"),
        opening(),
        hover("late"),
        request("late shutdown", "shutdown"),
    )
    assert "capabilities" in answers.pop("start") and others == []
    assert answers == {
        **dict.fromkeys(["early", "early shutdown"], NOT_INITIALIZED),
        **dict.fromkeys(["bad start", "unopened", "unreadable"], INVALID_PARAMS),
        **dict.fromkeys(["again", "late", "late shutdown"], INVALID_REQUEST),
        "unknown": NOT_FOUND,
        "stop": None,
    }


def test_an_editor_that_declares_nothing_gets_only_the_first_protocol():
    answers, (published,) = talk(
        request("start", "initialize", capabilities={}), opening(), fixes("fixes")
    )
    assert answers["start"]["capabilities"]["codeActionProvider"] is True
    assert answers["fixes"] == [] and "version" not in published["params"]


def test_an_editors_limits_and_preferences_are_heeded():
    tokens = {"requests": {}, "tokenModifiers": [], "formats": ["relative"]}
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-32", "utf-16"]},
        "workspace": {"applyEdit": True},
        "textDocument": {
            "hover": {"contentFormat": ["plaintext", "markdown"]},
            "foldingRange": {"rangeLimit": 2},
            "semanticTokens": {"tokenTypes": ["class", "comment"], **tokens},
            "publishDiagnostics": {"versionSupport": True},
        },
    }
    edit = {"changes": {URI: [{"range": {"start": at(6, 9), "end": at(6, 11)}, "newText": "#"}]}}
    command = {"command": "ttt.applyFix", "arguments": [URI, 1, edit]}
    answers, (published, applied) = talk(
        request("start", "initialize", capabilities=capabilities),
        opening(),
        hover("hover"),
        request("folds", "textDocument/foldingRange", **NAME),
        request("tokens", "textDocument/semanticTokens/full", **NAME),
        fixes("fixes"),
        request("fix", "workspace/executeCommand", **command),
        request("stale", "workspace/executeCommand", **command | {"arguments": [URI, 0, edit]}),
    )
    server = answers["start"]["capabilities"]
    assert published["params"]["version"] == 1
    assert answers["hover"]["contents"]["kind"] == "plaintext"
    assert [each["startLine"] for each in answers["folds"]] == [0, 5]
    assert server["semanticTokensProvider"]["legend"]["tokenTypes"] == ["comment"]
    assert answers["tokens"]["data"] == [1, 19, 5, 0, 0]
    assert server["executeCommandProvider"]["commands"] == ["ttt.applyFix"]
    assert answers["fixes"] == [{"title": 'Change to NOTE "🐱" # two', **command}]
    assert (applied["method"], applied["params"]) == ("workspace/applyEdit", {"edit": edit})
    assert (answers["fix"], answers["stale"]) == (None, CONTENT_MODIFIED)
