"""Reads all that a store shows, and changes nothing."""

from tests.releases.moves import ELEVEN, FIVE
from tests.releases.transcript import PRESENT, without_cursor

FEED = "/v1/events?limit=500"


def read_matches(api, kept):
    api.get(f"/v1/packs/{kept.pack}")
    _read_match(api, f"/v1/matches/{kept.imported}")
    for match in kept.matches.values():
        _read_match(api, match.url, *filter(None, (match.home, match.away)))


def read_lists(api, kept):
    statuses = (f"status={status}" for status in ("waiting", "playing", "finished"))
    for query in ("limit=3", *statuses, f"ruleset={FIVE}", f"ruleset={ELEVEN}"):
        api.pages(f"/v1/matches?{query}")
    for query in ("limit=100", "limit=2", f"ruleset={FIVE}&limit=1"):
        api.pages(f"/v1/standings?{query}", keep=without_cursor)
    for account in kept.accounts.values():
        api.get("/v1/managers/me", account["token"])
        api.pages("/v1/managers/me/turns?limit=1", account["token"])
        api.pages("/v1/matches?manager=me&limit=2", account["token"])
        api.pages(f"/v1/matches?manager={account['id']}")
    api.pages(FEED, keep=_without_head)


def _read_match(api, url, *tokens):
    for token in (None, *tokens):
        view = api.get(url, token)
        api.get(f"{url}?at={view['version'] // 2 + 1}", token)
        api.pages(f"{url}/events?limit=1000", token, cursor="after")
        api.get(f"{url}/commentary", token)
        api.get(f"{url}/stats", token)
    if view["result"]:
        api.get(f"{url}/export")
        api.get(f"{url}/stream?after={view['version'] - 3}")


def _without_head(page):
    """The last page's cursor is the head of the log, which any write moves, a private one too."""
    return page if page["next"] else page | {"cursor": PRESENT}
