"""How the messages of the formats name a setting on the command line."""

from tttlang.formats.options import Assumptions, Setting

_FLAGS = {
    "board": "--size {}",
    "win_length": "--win-length {}",
    "exact": "--exact",
    "rule": "--rule {}",
}


def as_flags(settings: dict[Setting, object]) -> str:
    return " ".join(_FLAGS[name].format(value) for name, value in settings.items())


NO_OPTIONS = Assumptions(spell=as_flags)
