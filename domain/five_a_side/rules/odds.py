"""Exact chances in a head to head."""

from functools import cache

from touchline.domain.five_a_side.model.events import Effort

D12 = range(1, 13)


@cache
def beating(lead: int, attack_die: int | None = None, defence_die: int | None = None) -> float:
    """The chance that an attacker whose rating is `lead` ahead has the higher total. A None is rolled."""
    attack = D12 if attack_die is None else (attack_die,)
    defence = D12 if defence_die is None else (defence_die,)
    return sum(lead + a > d for a in attack for d in defence) / (len(attack) * len(defence))


def chance_to_win(attack: Effort, defence: Effort, *, margin: int = 1) -> float:
    """The chance that the attacker's total is `margin` or more ahead, once any die that is None is rolled."""
    lead = attack.rating + attack.boost - defence.rating - defence.boost
    return beating(lead + 1 - margin, attack.die, defence.die)
