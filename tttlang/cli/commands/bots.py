"""`ttt bots`: lists the built-in bots."""

from tttlang.cli.reporter import Reporter
from tttlang.engine.specs import list_bots


def command() -> None:
    """List the built-in bots and their options."""
    with Reporter():
        for bot in list_bots():
            print(f"{bot.name:<8}{bot.description}")
            for option in bot.options:
                print(f"          {option.name + '=':<11}{option.meaning}")
        print("\nA spec is a name with options, such as strong or mcts:playouts=2000,threads=2.")
