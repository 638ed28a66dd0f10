"""One run of `touchline play`: starting, joining or resuming a match, and keeping the place in it."""

from typing import Any

from msgspec.structs import replace

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.play.bookmark import Bookmark, state_folder
from touchline.api.cli.play.joining import JoinRequest, own_place, seat_name, vacant_side
from touchline.api.cli.play.match_loop import MatchLoop, PlayerQuit
from touchline.api.cli.play.remote import HeldSeat, Remote
from touchline.api.cli.play.screen import Screen
from touchline.api.http.schemas.rulesets import RuleSetInfo
from touchline.api.python.transport import Refused
from touchline.domain.match.model.terms import Options
from touchline.domain.rating.judging import UNFAIR
from touchline.service.matches.views import Created, View

GUEST = "Player"

_GONE = (401, 403, 404)
_PEOPLE: dict[str | None, dict[str, Any]] = {"anyone": {"open": True}, "friend": {"invite": True}}


def person_seat(against: str | None) -> dict[str, Any] | None:
    """The seat that --against asks for, unless that is an AI's."""
    return {"manager": against} if against and against.startswith("@") else _PEOPLE.get(against)


class Session:
    """Gets the player into a match. An account's token is never saved, so revoking it shuts this out."""

    def __init__(self, remote: Remote, screen: Screen, server: str | None, token: str | None) -> None:
        self._remote, self._screen, self._server, self._token = remote, screen, server, token

    def start(self, rules: RuleSetInfo, wishes: dict[str, Any], host_key: str | None, *, new: bool) -> None:
        account = self._remote.account(self._token) if self._token else None
        bookmark = self._bookmark(f"{rules.id}.{account.id}" if account else rules.id)
        with_a_person = person_seat(wishes["against"]) is not None
        if not (new or with_a_person) and (saved := bookmark.read()):
            return self._resume(saved, bookmark)

        wishes = {**wishes, "name": wishes["name"] or (account.name if account else GUEST)}
        created = self._remote.create(_terms(rules, **wishes), host_key, self._token)
        if with_a_person:
            self._say_how_to_join(created)
            return self._begin(created.match, created.tokens.home)
        return self._begin(created.match, created.tokens.home, bookmark)

    def enter(self, wanted: JoinRequest, name: str | None, team: str | None) -> None:
        remote, token = self._remote, self._token
        match = remote.view(HeldSeat(wanted.match, token))
        if place := own_place(remote, match, wanted, token, self._bookmark):
            return self._resume(place)
        side = vacant_side(remote, match, wanted, token)
        if token and match.unrated_because in UNFAIR and not self._accepts_unrated(match):
            return None
        asking = {"name": name or (None if token else GUEST), "invite": wanted.invite, "team": team}
        seated = remote.join(HeldSeat(match.id, token), side, asking)
        return self._begin(seated.match, seated.token)

    def _accepts_unrated(self, match: View) -> bool:
        try:
            return self._screen.confirm(f"This match is not rated. {match.unrated_because}\nTake the seat?")
        except EOFError:
            return False

    def _bookmark(self, name: str) -> Bookmark:
        return Bookmark(state_folder(), name, self._server)

    def _seat_bookmark(self, match: View) -> Bookmark:
        return self._bookmark(seat_name(match.id, match.you))

    def _begin(self, match: View, seat_token: str | None, bookmark: Bookmark | None = None) -> None:
        if seat_token is None:
            raise UnusableInput("The server made the match, but gave no token for your seat.")
        saved = HeldSeat(match.id, side=match.you) if self._token else HeldSeat(match.id, seat_token)
        if bookmark or saved.token:
            (bookmark or self._seat_bookmark(match)).write(saved)
        rules = self._remote.ruleset(match.ruleset)
        loop = MatchLoop(self._remote, self._screen, rules, self._opened(saved), match)
        self._screen.say(f"{rules.name}. Type a number to choose, `help` for more, `quit` to stop.\n", "bold")
        self._play(loop, match, saved, bookmark)

    def _resume(self, saved: HeldSeat, bookmark: Bookmark | None = None) -> None:
        match = _resumed(self._remote, self._opened(saved))
        rules = self._remote.ruleset(match.ruleset)
        loop = MatchLoop(self._remote, self._screen, rules, self._opened(saved), match)
        if not match.result:
            self._screen.say("Your unfinished match, where you left it.", "bold")
            if bookmark:
                self._screen.say("It keeps its opponent, teams and options. For others, add --new.\n")
        loop.recap()
        self._play(loop, match, saved, bookmark)

    def _opened(self, saved: HeldSeat) -> HeldSeat:
        return replace(saved, token=saved.token or self._token)

    def _play(self, loop: MatchLoop, match: View, saved: HeldSeat, bookmark: Bookmark | None) -> None:
        """Plays until the match ends or the player leaves.

        With the game's `bookmark`, the same command resumes it.
        """
        try:
            loop.play()
        except (PlayerQuit, EOFError, KeyboardInterrupt):
            if not loop.call_off():
                how = "The same command, without --new," if bookmark else f"--match {match.id}"
                return self._screen.say(f"\nThe match is saved. {how} takes it up again.")
        return (bookmark or self._seat_bookmark(match)).forget(saved)

    def _say_how_to_join(self, created: Created) -> None:
        address, id, code = self._remote.address, created.match.id, created.invites.away
        flag, query = (f" --invite={code}", f"?side=away&invite={code}") if code else ("", "")
        self._screen.say("Your opponent joins with either of these:")
        self._screen.quote(f"touchline play --server {address} --match {id}{flag}")
        self._screen.quote(f"{address}/#/matches/{id}{query}\n")


def _resumed(remote: Remote, place: HeldSeat) -> View:
    try:
        return remote.view(place)
    except Refused as refusal:
        if refusal.status in _GONE:
            detail = f"The server no longer knows your seat in match {place.match}. --new starts another."
            raise UnusableInput(detail) from None
        raise


def _terms(
    rules: RuleSetInfo,
    *,
    name: str,
    against: str | None,
    team: str | None,
    their_team: str | None,
    pack: str | None,
    options: Options,
    seed: str | None,
) -> dict[str, Any]:
    opponent = person_seat(against) or {"ai": against or rules.stand_in}
    seats = {"home": {"name": name, "team": team}, "away": opponent | {"team": their_team}}
    return {"ruleset": rules.id, "seats": seats, "pack": pack, "options": options, "seed": seed}
