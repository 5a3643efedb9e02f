from tttlang.arena.brain import main


def command() -> None:
    """Be a Gomocup engine on standard input and output, as pbrain-ttt is."""
    main()
