"""The pytest plug-in that adds `--ttt`, which collects tttlang's scripts as tests.

pytest loads this module in every run wherever tttlang is installed. So it stands outside the
package, and imports nothing of it until the option is given.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the plug-in's options."""
    group = parser.getgroup("tttlang")
    group.addoption("--ttt", action="store_true", help="run each game of a .ttt file as a test")
    group.addoption(
        "--ttt-solve-time", type=float, metavar="SECONDS", help="the limit for each solving"
    )


def pytest_configure(config: pytest.Config) -> None:
    """Load the collector, if it is wanted."""
    if config.getoption("ttt"):
        config.pluginmanager.import_plugin("tttlang.pytest_collector")
