"""Running a competition through the API, with a client of the service inside the test."""

from io import BufferedReader, BytesIO

from tests.support.client import auth, ok
from tests.support.service import soon
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import verify_competition

GALEANO, COACH = {"ai": "galeano"}, {"ai": "coach"}
START, ENTER = {"type": "start"}, {"type": "enter"}


async def register(client, name):
    return ok(await client.post("/v1/managers", json={"name": name}))


def founding(client, organiser, entrants, key=None, **terms):
    body = {"name": "Winter League", "ruleset": "five-a-side", "format": "league", "entrants": entrants}
    return client.post(
        "/v1/competitions", json=body | terms, headers=auth(organiser and organiser["token"], key)
    )


def award(fixture, home, away, reason="Agreed"):
    return {
        "type": "award",
        "fixture": fixture["id"],
        "score": {"home": home, "away": away},
        "reason": reason,
    }


def replay(fixture, reason="Power cut"):
    return {"type": "replay", "fixture": fixture["id"], "reason": reason}


class Contest:
    """One competition. Commands are the organiser's, unless another account is given."""

    def __init__(self, client, organiser, view):
        self.client, self.organiser, self.id = client, organiser, view["id"]
        self.path = f"/v1/competitions/{self.id}"

    @classmethod
    async def open(cls, client, people=(), ais=(), **terms):
        """The people are named and have entered. The first of them, or else a new account, organises."""
        organiser = people[0] if people else await register(client, "Olive")
        named = [{"manager": person["handle"]} for person in people]
        contest = cls(client, organiser, ok(await founding(client, organiser, [*named, *ais], **terms)))
        for person in people:
            ok(await contest.send(ENTER, person))
        return contest

    @classmethod
    async def start(cls, client, people=(), ais=(), **terms):
        contest = await cls.open(client, people, ais, **terms)
        ok(await contest.send(START))
        return contest

    def send(self, command, account=None, key=None):
        headers = auth((account or self.organiser)["token"], key)
        return self.client.post(f"{self.path}/commands", json=command, headers=headers)

    async def view(self, account=None, **query):
        return ok(await self.client.get(self.path, params=query, headers=auth(account and account["token"])))

    async def items(self, route, **query):
        return ok(await self.client.get(f"{self.path}/{route}", params=query))["items"]

    async def finished(self):
        async def over():
            view = await self.view()
            return view["status"] == "finished" and view

        return await soon(over, 80)

    async def playing(self, account):
        """The account's next fixture, once it has its match."""

        async def ready():
            fixture = (await self.view(account))["next_fixture"]
            return fixture and fixture["match"] and fixture

        return await soon(ready)

    async def settled(self, fixture):
        async def done():
            return next(
                (f for f in await self.items("fixtures") if f["id"] == fixture["id"] and f["settled_by"]),
                None,
            )

        return await soon(done)

    async def in_match(self, fixture, account, command):
        path = f"/v1/matches/{fixture['match']}/commands"
        return ok(await self.client.post(path, json=command, headers=auth(account["token"])))["match"]

    async def decide(self, fixture, account):
        """Takes the first action on offer."""
        match = ok(await self.client.get(f"/v1/matches/{fixture['match']}", headers=auth(account["token"])))
        return await self.in_match(fixture, account, match["decision"]["actions"][0])

    async def export(self, account=None):
        response = await self.client.get(f"{self.path}/export", headers=auth(account and account["token"]))
        assert response.is_success, response.text
        return response.content


def verdict_on(export):
    return verify_competition(CompetitionExport(BufferedReader(BytesIO(export))))
