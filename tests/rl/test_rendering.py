"""The render modes."""

from tttlang import Game, Point, rl


def test_the_picture_has_a_colour_for_each_player_in_the_right_cell():
    env = rl.env(6, 3, players=16, render_mode="rgb_array")
    for action in range(1, 17):
        env.step(action)
    picture = env.render()
    assert picture.shape == (192, 384, 3)
    colours = [tuple(picture[64 * y + 20, 64 * x + 32]) for y in range(3) for x in range(6)]
    assert colours[0] == colours[17] and len(set(colours)) == 17


def test_text_is_drawn_as_the_game_draws_it(capsys):
    env = rl.GymEnv(opponent=lambda game: Point(1, 1), render_mode="human")
    env.reset()
    env.step(4)
    assert capsys.readouterr().out == f"{Game()}\n\n{Game().play('b2').play('a1')}\n\n"
