"""These tests are of compiled code, which an install without a C compiler lacks."""

import os

from tttlang.engine.gravity.searcher import native

assert native or not os.environ.get("CI"), "CI must compile the solver for gravity"
collect_ignore_glob = [] if native else ["test_*.py"]
