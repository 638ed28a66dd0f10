"""What the scripts ask for again and again."""

from tests.releases.wire import Request

FIVE, ELEVEN = "five-a-side", "eleven-a-side"
ADA, GRACE = {"name": "Ada"}, {"name": "Grace"}
GALEANO, COACH = {"ai": "galeano"}, {"ai": "coach"}
OPEN, INVITE = {"open": True}, {"invite": True}
DELEGATE, RESIGN = {"type": "delegate"}, {"type": "resign"}
PRINTED = "6c632d645ba0357f8b079da9b05bddb8c01cfc427576656d49991dc515c3a54b"
CALIBRATED = "ac4866b450b4b9d788aa8943b8c1e0747e75496da79561c4fa962d5f04bf9a48"
"""Release 1's packs. Their names now stand for packs with other cards."""


def get(target, token=None, headers=None):
    return Request("GET", target, None, token, None, headers or {})


def post(target, body=None, token=None, key=None, headers=None):
    return Request("POST", target, body, token, key, headers or {})


def terms(home=ADA, away=GALEANO, ruleset=FIVE, seed="a seed", **more):
    pack = {"pack": PRINTED} if ruleset == ELEVEN else {}
    return {"ruleset": ruleset, "seats": {"home": home, "away": away}, "seed": seed, **pack, **more}


def key(name):
    return f"an-idempotency-key-for-{name}"


class Match:
    """A match as its creator knows it."""

    def __init__(self, created):
        self.view, self.invites = created["match"], created["invites"]
        self.id, self.url = self.view["id"], f"/v1/matches/{self.view['id']}"
        self.home, self.away = created["tokens"].get("home"), created["tokens"].get("away")
        self.commands = f"{self.url}/commands"

    @property
    def first_action(self):
        return self.view["decision"]["actions"][0]


def create(api, *seats, token=None, **more):
    return Match(api.post("/v1/matches", terms(*seats, **more), token))


def play(api, match, token, *, until=None, most=5_000):
    """Takes offered actions until that kind of decision, or `most` of them, or none is open."""
    view = api.get(match.url, token)
    for turn in range(most):
        if not view["decision"] or view["decision"]["kind"] == until:
            break
        actions = view["decision"]["actions"]
        view = api.post(match.commands, actions[turn % len(actions)], token)["match"]
    return view
