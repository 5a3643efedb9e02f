from tttlang.arena.gomocup.brain import main


def command() -> None:
    """Be a Gomocup engine, as pbrain-ttt is."""
    main()
