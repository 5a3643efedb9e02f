"""The events that an observer of `tttlang.run` is called with."""

from tttlang.interpreter.events import *  # noqa: F403
