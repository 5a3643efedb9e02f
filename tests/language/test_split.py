from tttlang.language.parser import statement_of
from tttlang.language.split import raw_games, split_games
from tttlang.textio.decoding import Encoding


def test_a_game_takes_the_comments_above_it_and_a_wrong_game_line_opens_one_too():
    games = ["# mine\nGAME 3x3\nSHOW\n", "\n# two\rgame 4x\r\nEXIT\n", "GAME 5x5\n\n# end"]
    assert ["".join(lines) for lines in raw_games("".join(games), Encoding())] == games
    assert raw_games("# no game\nSHOW\n", Encoding()) == []


def test_sections_know_their_place_and_may_leave_comments_behind():
    lines = ["# a", "GAME 3x3", "# b", "# c", "GAME 4x4"]
    sections = split_games(lines, statement_of, lambda gap: min(len(gap), 1))
    assert [(each.start, each.lines, each.is_last) for each in sections] == [
        (0, [], False),
        (0, lines[:3], False),
        (3, lines[3:], True),
    ]
