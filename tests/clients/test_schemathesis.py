"""Sends each operation valid and invalid requests made from the document, and holds the answers to it."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.client import ADA, auth, ok
from tests.support.competitions import ENTER, START, Contest, founding
from tests.support.server import Server, eventually
from touchline.api.http.schemas.parameters import LONGEST_WAIT

DOCUMENT = json.loads((Path(__file__).parents[2] / "openapi" / "openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (path, method)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
GAMES = {"five-a-side": "galeano", "eleven-a-side": "coach"}
NEEDS_A_FINISHED_MATCH = (
    "export_match",
    "fork_match",
    "stream_events",
    "create_rematch",
    "get_review",
    "get_report",
)
EMPTY_SEATS = {
    "join_match": {"open": True},
    "cancel_match": {"open": True},
    "replace_invite": {"invite": True},
}

QUICK = settings(
    max_examples=12,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """A server of its own, so that what other tests did cannot change the answers."""
    folder = tmp_path_factory.mktemp("fuzzed")
    with Server(folder, folder / "touchline.db", "--webhook-networks", "127.0.0.1") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def schema(target):
    """Every object is closed: a response can have no undocumented field, and more requests are valid."""
    closed = deepcopy(DOCUMENT)
    for component in closed["components"]["schemas"].values():
        if "properties" in component:
            component["additionalProperties"] = False
    schema = schemathesis.openapi.from_dict(closed)
    schema.config.update(base_url=target.url)
    return schema


class Scene:
    """Real ids and a real token for one operation, so that its requests get past 401 and 404."""

    def __init__(self, client, name, path, game):
        self.client, self.name, self.game = client, name, game
        self.account = client.register("Fuzzer")
        self.token = self.account["token"]
        self.spare = ok(
            client.post("/v1/managers/me/tokens", json={"label": "Spare"}, headers=auth(self.token))
        )
        rival = EMPTY_SEATS.get(name, {"ai": GAMES[game]})
        self.match = client.create(ADA, rival, ruleset=game, token=self.token, seed="fuzz")["match"]
        if name in NEEDS_A_FINISHED_MATCH or name == "verify_export":
            ok(client.command(self.match, self.token, {"type": "delegate"}))
        elif name not in (*EMPTY_SEATS, "send_command"):
            self.match = client.act(self.match, self.token)
        in_a_competition = "competitions/{id}" in path or name == "verify_competition_export"
        self.competition = self._competition() if in_a_competition else None
        self.webhook = (
            ok(client.post("/v1/webhooks", json=self._hook(), headers=auth(self.token)))
            if "webhooks" in path
            else None
        )

    def _competition(self):
        """Groups have a table and a bracket. It is still open if a command or an entrant is to come."""
        view = ok(
            founding(
                self.client,
                self.account,
                [{"ai": GAMES[self.game]}] * 3,
                ruleset=self.game,
                format="groups",
                places=1,
            )
        )
        contest = Contest(self.client, self.account, view)
        if self.name == "list_carry_over":
            ok(contest.send(ENTER))
        elif self.name != "send_competition_command":
            ok(contest.send(START))
            eventually(lambda: ok(self.client.get(contest.path))["winner"])
        return contest.id

    def _hook(self):
        """It would call the server itself, but no challenge comes."""
        return {"url": str(self.client.base_url), "types": ["challenge.received"]}

    def aim(self, case):
        ids = {
            "matches": self.match["id"],
            "packs": self.match["pack"],
            "rulesets": self.game,
            "managers": self.spare["id"],
            "competitions": self.competition,
            "webhooks": self.webhook and self.webhook["id"],
        }
        real = {"id": ids.get(case.path.removeprefix("/v1/").split("/")[0]), "who": self.account["handle"]}
        real["side"] = "away" if self.name in EMPTY_SEATS else "home"
        case.path_parameters = {name: real[name] for name in real if f"{{{name}}}" in case.path}
        case.headers.update(auth(self.token))
        case.query.pop("ticket", None)

    def send(self, case):
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            if 0 < float(case.query["wait"]) <= LONGEST_WAIT:
                case.query["wait"] = 0.01
        response = case.call_and_validate(checks=CHECKS)
        if self.name == "replace_manager_token" and response.status_code == 200:
            self.token = response.json()["token"]
        return response

    def good_body(self, operation):
        match self.name:
            case "send_command":
                return self.match["decision"]["actions"][0]
            case "verify_export":
                return self.client.get(f"/v1/matches/{self.match['id']}/export").content
            case "verify_competition_export":
                return self.client.get(f"/v1/competitions/{self.competition}/export").content
            case "fork_match":
                return {"at": 40, "nearest": True, "seats": {"home": ADA, "away": {"ai": "random"}}}
            case "create_webhook":
                return self._hook()
            case "send_competition_command":
                return ENTER
            case "create_pack":
                return ok(self.client.get(f"/v1/packs/{self.match['pack']}")) | {"name": "Mine"}
        examples = operation.definition.raw["requestBody"]["content"]["application/json"]["examples"]
        return list(examples.values())[list(GAMES).index(self.game) % len(examples)]["value"]


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_answer_is_in_the_document_and_none_is_a_fault(name, schema, target):
    path, method = OPERATIONS[name]
    operation = schema[path][method]
    scenes = [Scene(target.client, name, path, game) for game in GAMES]

    for scene in scenes:
        good = operation.Case(**({"body": scene.good_body(operation)} if operation.body else {}))
        scene.aim(good)
        assert scene.send(good).status_code in (200, 201, 204)

    @seed(1)
    @QUICK
    @given(
        case=st.one_of(*map(operation.as_strategy, GenerationMode)),
        scene=st.sampled_from([*scenes, *scenes, None]),
    )
    def fuzz(case, scene):
        if scene:
            scene.aim(case)
        (scene or scenes[0]).send(case)

    fuzz()
