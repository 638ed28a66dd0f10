from touchline.api.cli.play.screen import Screen
from touchline.domain.match.interface.commentary import Line


def test_control_codes_from_a_server_never_reach_the_terminal(capsys):
    hostile, screen = "\x1b]0;x\x07", Screen(pause=0)

    screen.say(hostile)
    screen.heading(hostile)
    screen.table(hostile, [hostile], [[hostile]])
    screen.tell([Line(1, "GoalScored", hostile, hostile, hostile)])

    assert capsys.readouterr().out.count(r"\x1b]0;x\x07") == 8
