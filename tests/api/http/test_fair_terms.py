"""A match on terms that favour one side is not rated, and says so before anybody accepts it."""

from functools import partial

import pytest

from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.competitions import START, Contest, founding
from tests.support.server import eventually
from touchline.domain.games import rules_for
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.rules.opening import Setup
from touchline.service.identity.caller import NOBODY
from touchline.service.matches.commands import MatchCommands

RESIGN = {"type": "resign"}
ONE_SIDED, OPEN_SECRETS = "was chosen for it", "learn what the other holds"
OURS, THEIRS = {"team": "caldermouth"}, {"team": "mossgrave"}
WEAKENED = {"team": "caldermouth", "unavailable": ["valescu"]}


class Rivals:
    """Ada challenges, and Grace accepts."""

    def __init__(self, client):
        self.client = client
        self.ada, self.grace = client.register("Ada"), client.register("Grace")

    def challenge(self, own=None, theirs=None, **terms):
        seats = ADA | (own or {}), {"manager": self.grace["handle"]} | (theirs or {})
        return self.client.create(*seats, token=self.ada["token"], **terms)["match"]

    def post(self, account, match, path, **body):
        url = f"/v1/matches/{match['id']}/{path}"
        return ok(self.client.post(url, json=body, headers=auth(account["token"])))["match"]

    def finish(self, match):
        """Each takes a decision, and Grace resigns."""
        for account in (self.ada, self.grace, self.ada):
            if (view := self.client.view(match, account["token"]))["decision"]:
                self.client.act(view, account["token"])
            if (view := self.client.view(match, self.grace["token"]))["decision"]:
                self.client.act(view, self.grace["token"])
        return ok(self.client.command(match, self.grace["token"], RESIGN))["match"]

    def get(self, path):
        return ok(self.client.get(path, headers=auth(self.grace["token"])))

    def have_ratings(self):
        return bool(self.get(f"/v1/managers/{self.grace['id']}")["standings"])

    def check(self, match, reason):
        """Grace is told the same before she accepts and after the end, and the ratings agree."""
        told = [match, *self.get("/v1/managers/me/challenges")["items"], *self.listed()]
        self.post(self.grace, match, "seats/away")
        told += [self.finish(match), *self.listed()]
        assert len(told) == 5
        for each in told:
            assert_rated(each, reason)
        assert self.have_ratings() == (reason is None)

    def listed(self):
        return ok(self.client.get("/v1/matches?manager=me", headers=auth(self.ada["token"])))["items"]


def assert_rated(match, unless):
    assert (match["rated"], match["unrated_because"] is None) == (unless is None, unless is None)
    assert unless is None or unless in match["unrated_because"]


@pytest.fixture
def rivals(sqlite_client):
    return Rivals(sqlite_client)


@pytest.mark.parametrize(
    ("own", "theirs", "reason"),
    [
        ({}, {}, None),
        (OURS, {}, None),
        (WEAKENED, {}, None),
        (OURS, OURS, None),
        (WEAKENED, WEAKENED, None),
        ({}, THEIRS, ONE_SIDED),
        (OURS, THEIRS, ONE_SIDED),
        (OURS, WEAKENED, ONE_SIDED),
        (THEIRS, {"unavailable": ["calley"]}, ONE_SIDED),
    ],
)
def test_a_challenger_may_bind_himself_or_both_but_not_only_his_opponent(rivals, own, theirs, reason):
    rivals.check(rivals.challenge(own, theirs, ruleset="eleven-a-side"), reason)


@pytest.mark.parametrize("seat", [{"open": True}, {"invite": True}])
def test_nor_may_a_creator_who_has_yet_to_take_his_seat(client, seat):
    match = client.create(seat | OURS, seat | THEIRS, ruleset="eleven-a-side")["match"]

    assert_rated(client.view(match), ONE_SIDED)


@pytest.mark.parametrize(("options", "reason"), [({}, None), ({"ask_always": False}, OPEN_SECRETS)])
def test_two_people_are_rated_only_if_being_asked_shows_no_hand(client, options, reason):
    rivals = Rivals(client)

    rivals.check(rivals.challenge(options=options), reason)


def test_ask_always_is_the_default_between_two_people_and_only_there(rivals):
    client, terms = rivals.client, {"ruleset": "five-a-side", "clock": {"seconds": 7003}}
    paired = [
        ok(client.post("/v1/pairings", json=terms, headers=auth(account["token"])))["match"]
        for account in (rivals.ada, rivals.grace)
    ]
    against_an_ai = client.create(ADA, GALEANO, token=rivals.ada["token"])["match"]

    matches = (rivals.challenge(), paired[1], against_an_ai)
    assert paired[0]["id"] == paired[1]["id"]
    assert [(m["options"]["ask_always"], m["rated"]) for m in matches] == [(True, True)] * 2 + [(False, True)]
    options = rivals.get("/v1/rulesets/five-a-side")["options"]
    assert [option["id"] for option in options if option["between_people"]] == ["ask_always"]


@pytest.mark.parametrize(("theirs", "reason"), [({}, None), (THEIRS, ONE_SIDED)])
def test_rematches_are_as_fair_as_the_first_match(rivals, theirs, reason):
    match = rivals.challenge(OURS, theirs, ruleset="eleven-a-side")
    rivals.post(rivals.grace, match, "seats/away", **THEIRS)

    for asker, other in [(rivals.ada, rivals.grace), (rivals.grace, rivals.ada)]:
        rivals.finish(match)
        assert_rated(rivals.post(asker, match, "rematch"), reason)
        match = rivals.post(other, match, "rematch")
        assert {seat["team"] for seat in match["seats"].values()} == {"caldermouth", "mossgrave"}


def first_fixture(rivals, organiser, own, theirs, **terms):
    entrants = [{"manager": rivals.ada["handle"]} | own, {"manager": rivals.grace["handle"]} | theirs]
    created = ok(founding(rivals.client, organiser, entrants, **terms))
    league = Contest(rivals.client, organiser, created)
    for account in (rivals.ada, rivals.grace):
        rivals.client.post(f"{league.path}/commands", json={"type": "enter"}, headers=auth(account["token"]))
    ok(league.send(START))
    [match] = eventually(rivals.listed)
    return rivals.client.view(match)


@pytest.mark.parametrize(
    ("plays", "theirs", "reason"), [(True, THEIRS, ONE_SIDED), (True, {}, None), (False, THEIRS, None)]
)
def test_an_organiser_gains_nothing_from_an_entrant_whose_team_he_chose(rivals, plays, theirs, reason):
    organiser = rivals.ada if plays else rivals.client.register("Joan")

    match = first_fixture(rivals, organiser, OURS, theirs, ruleset="eleven-a-side")

    assert_rated(match, reason)
    assert_rated(rivals.finish(match), reason)
    assert rivals.have_ratings() == (reason is None)


@pytest.mark.parametrize(("options", "reason"), [({}, None), ({"ask_always": False}, OPEN_SECRETS)])
def test_a_fixture_between_two_people_asks_always(rivals, options, reason):
    match = first_fixture(rivals, rivals.ada, {}, {}, options=options)

    assert match["options"]["ask_always"] == (reason is None)
    assert_rated(match, reason)


def test_a_match_under_the_first_rules_stays_rated_and_its_rematch_asks_always(run):
    async def story(service, client):
        ada, grace = [ok(await client.post("/v1/managers", json={"name": name})) for name in ("Ada", "Grace")]
        rules = rules_for("five-a-side", 1)
        seats = Pair(*(Seat(SeatKind.PERSON, each["name"], manager=each["id"]) for each in (ada, grace)))
        terms = {"pack": rules.packs()["standard"], "setup": Setup(seats, seed_from("old")), "options": {}}
        old = await service.commands.run(
            partial(service[MatchCommands].start, rules=rules, creator=NOBODY, **terms)
        )
        url, headers = f"/v1/matches/{old.match}", auth(ada["token"])
        before = ok(await client.get(url))
        ok(await client.post(f"{url}/commands", json=RESIGN, headers=headers))
        return before, ok(await client.post(f"{url}/rematch", headers=headers))["match"]

    said = [(match["rules_version"], match["options"]["ask_always"], match["rated"]) for match in run(story)]
    assert said == [(1, False, True), (2, True, True)]
