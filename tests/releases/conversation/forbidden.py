"""Well-formed requests from the wrong caller, at the wrong time, or against the rules."""

from tests.releases.moves import (
    ADA,
    COACH,
    DELEGATE,
    ELEVEN,
    FIVE,
    GRACE,
    INVITE,
    OPEN,
    RESIGN,
    create,
    get,
    play,
    post,
    terms,
)
from tests.releases.transcript import nothing

READS = ("", "/events", "/stream", "/commentary", "/stats")


def credentials(api):
    account = api.post("/v1/managers", ADA)["token"]
    match = create(api)
    seat = f"{match.url}/seats/home"
    guarded = (match.commands, f"{seat}/token", f"{seat}/tickets", "/v1/managers/me/token")
    own = ("/v1/managers/me", "/v1/managers/me/turns", "/v1/matches?manager=me")
    api.refuses("missing_token", *(post(target, RESIGN) for target in guarded), *map(get, own))
    api.refuses("missing_token", *(get(f"{match.url}{part}?side=home") for part in READS))
    lists = ("/v1/matches", "/v1/events", "/v1/standings", "/v1/rulesets", f"/v1/rulesets/{FIVE}")
    reads = (*lists, *own, "/v1/packs/standard", *(match.url + part for part in (*READS, "/export")))
    writes = ("/v1/matches", "/v1/managers", "/v1/packs", "/v1/verifications", seat, f"{match.url}/forks")
    api.refuses("bad_token", *(get(target, "nonsense") for target in reads))
    api.refuses("bad_token", *(post(target, RESIGN, "nonsense") for target in (*writes, *guarded)))
    mistyped = (f"{token[:-4]}AAAA" for token in (account, match.home))
    api.refuses("bad_token", *(get(match.url, token) for token in (*mistyped, "é")))
    for header in ("", "Bearer", "Bearer  ", "Basic QWRh", match.home):
        api.refuses("bad_token", get(match.url, None, {"Authorization": header}))
    for header in (f"bearer {match.home}", f"BEARER   {match.home} "):
        api.get(match.url, headers={"Authorization": header})
    api.refuses("not_your_seat", *(get(target, match.home) for target in own))
    api.refuses("bad_token", post("/v1/managers/me/token", None, match.home))


def other_peoples_seats(api):
    account = api.post("/v1/managers", ADA)["token"]
    match, other, both = create(api, ADA, GRACE), create(api), create(api, ADA, GRACE, token=account)
    api.refuses("not_your_seat", *(get(match.url + part, other.home) for part in (*READS, "/export")))
    for token in (other.home, account, match.away):
        api.refuses(
            "not_your_seat",
            get(f"{match.url}?side=home", token),
            post(f"{match.commands}?side=home", RESIGN, token),
            post(f"{match.url}/seats/home/token", None, token),
            post(f"{match.url}/seats/home/tickets", None, token),
        )
    api.refuses("not_your_seat", post(match.commands, RESIGN, account))
    api.refuses("side_needed", post(both.commands, RESIGN, account))
    ticket = api.post(f"{other.url}/seats/home/tickets", None, other.home)["ticket"]
    for wrong in (ticket, "", "null", "home.1.2", "%C3%A9"):
        api.refuses("bad_ticket", get(f"{match.url}/stream?ticket={wrong}"))
    api.refuses("bad_token", get(f"{other.url}/stream", ticket))
    api.get(f"{other.url}?ticket={ticket}")


def joining(api):
    match = create(api, ADA, INVITE)
    seat, invited = f"{match.url}/seats/away", GRACE | {"invite": match.invites["away"]}
    api.refuses("bad_invite", post(seat, GRACE), post(seat, GRACE | {"invite": "a guess"}))
    api.refuses("not_started", post(match.commands, {"type": "pass"}, match.home), grows=True)
    api.refuses("seat_taken", post(f"{match.url}/seats/home", GRACE))
    api.post(seat, invited)
    api.refuses("seat_taken", post(seat, invited))
    given_up = create(api, ADA, OPEN)
    api.post(given_up.commands, RESIGN, given_up.home)
    api.refuses("match_over", post(f"{given_up.url}/seats/away", GRACE))


def creating(api):
    refused = {
        "unknown_ruleset": terms(ruleset="chess"),
        "unknown_ai": terms(ADA, COACH),
        "unknown_pack": terms(pack="nothing"),
        "wrong_pack": terms(pack="printed"),
        "unknown_team": terms(ADA | {"team": "nowhere"}, COACH, ELEVEN),
    }
    for code, body in refused.items():
        api.refuses(code, post("/v1/matches", body), grows=True)
    pack = api.get("/v1/packs/standard")
    flawed = (pack | {"players": pack["players"][:3]}, pack | {"name": 7})
    api.refuses("flawed_pack", *(post("/v1/packs", body) for body in flawed))


def five_a_side_commands(api):
    match = create(api, ADA, GRACE)
    first = api.get(match.url)["waiting_for"]
    acting, waiting = (match.home, match.away) if first == ["home"] else (match.away, match.home)
    api.refuses("not_your_turn", post(match.commands, {"type": "pass"}, waiting))
    for code, command in (
        ("wrong_decision", {"type": "pass"}),
        ("stale_decision", RESIGN | {"decision": 99}),
        ("wrong_game", {"type": "stand_off"}),
        ("not_in_pool", {"type": "draft_player", "player": "nobody"}),
    ):
        api.refuses(code, post(match.commands, command, acting))
    api.refuses("unknown_ai", post(match.commands, DELEGATE | COACH, acting), grows=True)
    api.refuses(
        "unknown_decision_kind", post(match.commands, DELEGATE | {"kinds": ["x"]}, acting), grows=True
    )
    match = create(api, entropy=True)
    api.refuses("entropy_first", post(match.commands, DELEGATE, match.home))
    api.post(match.commands, {"type": "add_entropy", "entropy": "x"}, match.home)
    play(api, match, match.home, until="choose_tactic")
    api.refuses("unknown_tactic", post(match.commands, {"type": "choose_tactic", "tactic": "x"}, match.home))
    action = play(api, match, match.home, until="select_lineup")["decision"]["actions"][0]
    for code, change in (
        ("no_keeper", {"GK": None}),
        ("not_in_squad", {"S": "nobody"}),
        ("player_twice", {"S": action["lineup"]["D"]}),
    ):
        api.refuses(code, post(match.commands, action | {"lineup": action["lineup"] | change}, match.home))
    play(api, match, match.home, until="play_boost")
    api.refuses("boost_not_held", post(match.commands, {"type": "play_boost", "boost": "x"}, match.home))


def eleven_a_side_commands(api):
    match = create(api, ADA, COACH, ruleset=ELEVEN)
    sheet, lineup = match.first_action, match.first_action["lineup"]

    def refuses(code, command):
        api.refuses(code, post(match.commands, command, match.home))

    refuses("team_sheets_first", {"type": "set_marking", "marking": []})
    refuses("unknown_formation", sheet | {"formation": "1-1-8"})
    refuses("not_in_squad", sheet | {"lineup": lineup | {"1": "nobody"}})
    refuses("player_named_twice", sheet | {"lineup": lineup | {"1": lineup["2"]}})
    play(api, match, match.home, until="play")
    refuses("too_early_to_kill_time", {"type": "make_play", "option": "kill_time"})
    refuses("not_on_the_pitch", {"type": "substitute", "player_off": "nobody", "player_on": "nobody"})
    refuses("not_on_the_bench", {"type": "substitute", "player_off": lineup["1"], "player_on": "nobody"})


def auditing(api):
    match = create(api, ADA | {"team": "fennick"}, COACH, ruleset=ELEVEN)
    forks, fork = f"{match.url}/forks", {"at": 1, "seats": {"home": ADA, "away": COACH}}
    api.refuses("match_not_finished", get(f"{match.url}/export"), post(forks, fork))
    api.post(match.commands, RESIGN, match.home)
    api.refuses("match_over", post(match.commands, RESIGN, match.home))
    api.refuses("not_a_decision", post(forks, fork | {"at": api.get(match.url)["version"]}))
    api.send(post(forks, fork | {"at": 9999}))
    seats = {"home": ADA | {"team": "ashcombe"}, "away": COACH}
    api.refuses("team_fixed", post(forks, {"at": match.view["version"], "seats": seats}))


def endless_delegations(api):
    match = create(api, visibility="unlisted")
    for _ in range(500):
        api.post(match.commands, DELEGATE | {"kinds": []}, match.home, keep=nothing)
    api.refuses("too_many_orders", post(match.commands, DELEGATE, match.home))


CHAPTERS = (
    credentials,
    other_peoples_seats,
    joining,
    creating,
    five_a_side_commands,
    eleven_a_side_commands,
    auditing,
    endless_delegations,
)
