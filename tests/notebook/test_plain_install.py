import subprocess
import sys

PROGRAM = """
import sys
sys.modules.update(dict.fromkeys(["IPython", "gymnasium", "numpy", "pettingzoo"]))
from tttlang import *
from tttlang import engine
game = Game().play("b2")
for value in Record(game), engine.solve(game), engine.review(game):
    print(value._repr_html_().count("<img"))
"""


def test_the_library_and_its_pictures_need_none_of_the_optional_libraries():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["1", "1", "1"], "")
