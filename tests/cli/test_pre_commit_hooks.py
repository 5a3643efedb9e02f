import re

import yaml
from reference import ROOT


def test_the_hooks(ttt, tmp_path):
    listed = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    hooks = {hook["id"]: hook for hook in listed}
    script = tmp_path / "-A.TTT"
    script.write_text("game 3x3\nexpect draw")
    for name, status in (("ttt-fmt", 0), ("ttt-check", 1)):
        assert re.search(hooks[name]["files"], script.name)
        assert not re.search(hooks[name]["files"], "a.ttt.orig")
        words = [*hooks[name]["entry"].split()[1:], *hooks[name]["args"], script.name]
        assert ttt(*words).returncode == status
    assert script.read_text() == "GAME 3x3\nEXPECT DRAW\n"
