"""Each game's rules, as briefly as an agent needs them."""

RULES = {
    "five-a-side": """\
Five-a-side is a card game of about 20 decisions.
1. You and your opponent draft squads from a pool, in turns. Take a keeper. Outfield players have skill (to go
   past a man), tackling (to stop one) and shooting, and each is a specialist in some tactics.
2. Before each half, both secretly choose a tactic and a line-up. More specialists in your tactic earn you
   more attacks and boost cards, and each tactic has a bonus against two others.
3. An attack is a run of duels and then a shot. Each is a rating plus a twelve-sided die against the same.
4. A boost changes one roll, and is then spent. The choices show the odds with and without it.
The side with more goals after two halves wins.""",
    "eleven-a-side": """\
Eleven-a-side is a dice-and-chart simulation of 90 minutes, with over 100 decisions a side.
1. Both sides hand in a team sheet in secret.
2. The ball moves through zones, from `own 1` by your goal to the opposing box. When you have it, you choose a
   play. Each choice shows how often it gains zones, scores, or loses the ball.
3. When they have it, you may challenge, at the risk of a card, or try the offside trap.
4. At any time you can `order` a substitution, a formation or marking, for the next stoppage. Players tire.
To decide only what matters most, call `hand_over` with pause="key_moments". The stand-in then plays, and
stops for your orders after goals, cards and injuries, and at half time.""",
}
