"""The classes of the statements that `tttlang.parse` gives."""

from tttlang.language.ast import *  # noqa: F403
