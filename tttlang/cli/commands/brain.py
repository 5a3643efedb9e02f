"""`ttt brain`: speaks the Gomocup protocol on standard input and output."""

from tttlang.arena.gomocup.brain import main


def command() -> None:
    """Be a Gomocup engine, as pbrain-ttt is."""
    main()
