"""Checks an export as docs/export-format.md says, with no Touchline code and no library.

python outside_checker.py FILE [JWKS_FILE]
"""

import json
import sys
from base64 import urlsafe_b64decode
from hashlib import blake2b, sha256, sha512
from pathlib import Path

P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def commitment(seed):
    return sha256(seed.encode()).hexdigest()


def receipts(match, seed, log):
    receipt = match
    for seq, envelope in enumerate(log, 1):
        link = canonical({"event": envelope["event"], "seq": seq, "time": envelope["time"]})
        receipt = blake2b(receipt.encode() + link, key=bytes.fromhex(seed), digest_size=32).hexdigest()
        yield receipt


class Cup:
    """The dice from one opening event on."""

    def __init__(self, seed):
        self.seed = seed
        self.entropy = {"home": "", "away": ""}
        self.counters = {"play": 0, "home": 0, "away": 0}

    def key(self):
        message = canonical(["dice", self.entropy["home"], self.entropy["away"]])
        return blake2b(message, key=bytes.fromhex(self.seed), digest_size=32).digest()

    def number(self, stream, attempt):
        message = f"{stream}:{self.counters[stream]}:{attempt}".encode()
        return int.from_bytes(blake2b(message, key=self.key(), digest_size=8).digest(), "big")

    def roll(self, stream, sides):
        attempt = 0
        while (x := self.number(stream, attempt)) >= 2**64 - 2**64 % sides:
            attempt += 1
        self.counters[stream] += 1
        return x % sides + 1


class Urn(Cup):
    """The dice of a competition's draw."""

    def __init__(self, seed):
        self.seed, self.counters = seed, {"draw": 0}

    def key(self):
        return bytes.fromhex(self.seed)

    def shuffled(self, items):
        left = list(items)
        return [left.pop(self.roll("draw", len(left)) - 1) for _ in items]


def point(encoded):
    """Ed25519, from the curve's equation: -x² + y² = 1 + dx²y². A point is (x, y, z), for x/z and y/z."""
    odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    x = x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P
    return (x if x % 2 == odd else P - x, y, 1)


def plus(one, other):
    (a, b, c), (x, y, z) = one, other
    scale, cross = c * z % P, D * a * x * b * y % P
    under_x, under_y = scale * scale + cross, scale * scale - cross
    return (
        scale * (a * y + b * x) * under_y % P,
        scale * (b * y + a * x) * under_x % P,
        under_x * under_y % P,
    )


def times(count, base):
    total = (0, 1, 1)
    for bit in f"{count:b}":
        total = plus(total, total)
        total = plus(total, base) if bit == "1" else total
    return total


def ed25519_holds(key, message, signature):
    r, s = signature[:32], int.from_bytes(signature[32:], "little")
    challenge = int.from_bytes(sha512(r + key + message).digest(), "little") % ORDER
    a, b, c = times(s, point((4 * pow(5, -1, P) % P).to_bytes(32, "little")))
    x, y, z = plus(point(r), times(challenge, point(key)))
    return s < ORDER and (a * z - x * c) % P == (b * z - y * c) % P == 0


def decoded(text):
    return urlsafe_b64decode(text + "==")


def signed(jws, keys):
    """Its payload, if one of the keys signed it."""
    head, payload, signature = jws.split(".")
    header = json.loads(decoded(head))
    for key in keys:
        if header["alg"] == "EdDSA" and header["kid"] == key["kid"]:
            holds = ed25519_holds(decoded(key["x"]), f"{head}.{payload}".encode(), decoded(signature))
            return json.loads(decoded(payload)) if holds else None
    return None


def signature_faults(header, log, keys, **claims):
    due = {"seq": len(log), "receipt": log[-1]["receipt"], **claims}
    if keys and not ("signature" in header and signed(header["signature"], keys) == due):
        yield len(log), "signature"


def faults(header, log, keys=None):
    if commitment(header["seed"]) != header["commitment"]:
        yield 1, "commitment"
    if sha256(canonical(header["pack"])).hexdigest() != log[0]["event"]["pack"]:
        yield 1, "pack"
    for seq, receipt in enumerate(receipts(header["match"], header["seed"], log), 1):
        envelope = log[seq - 1]
        event, kind = envelope["event"], envelope["event"]["type"]
        if (envelope["seq"], envelope["receipt"]) != (seq, receipt):
            yield seq, "running hash"
        if kind in ("MatchCreated", "MatchForked"):
            cup = Cup(event["seed"])
            if commitment(event["seed"]) != event["commitment"]:
                yield seq, "commitment"
        if kind == "MatchForked":
            *_, last = receipts(event["parent"], event["parent_seed"], log[: seq - 1])
            if last != event["parent_receipt"]:
                yield seq, "parent"
        if kind == "EntropyAdded":
            cup.entropy[event["side"]] = event["entropy"]
        if kind in ("DiceRolled", "CommandAccepted"):
            stream = "play" if kind == "DiceRolled" else event["side"]
            if any(cup.roll(stream, sides) != face for sides, face in event["dice"]):
                yield seq, "dice"
    if cup.seed != header["seed"]:
        yield 1, "commitment"
    yield from signature_faults(header, log, keys, match=header["match"], commitment=header["commitment"])


def derived(secret, purpose):
    return blake2b(purpose.encode(), key=bytes.fromhex(secret), digest_size=32).hexdigest()


def meetings(drawn, terms, groups):
    """The round and the opponents of every league fixture, or of a cup's first round."""
    if terms["format"] == "cup":
        last = 2 ** (len(drawn) - 1).bit_length() - 1
        return {(1, *sorted((drawn[last - i], drawn[i]))) for i in range(last // 2 + 1, len(drawn))}
    found = set()
    for league in (drawn[k::groups] for k in range(groups)):
        c = len(league) - 1 + len(league) % 2
        for r in range(c * terms["legs"]):
            pairs = [(i, c if i == r % c else (2 * r - i) % c) for i in range(c)]
            found |= {(r + 1, *sorted((league[i], league[j]))) for i, j in pairs if j < len(league)}
    return found


def draw_holds(draw, created):
    urn, terms = Urn(draw["seed"]), created["terms"]
    entrants = sorted(draw["lots"], key=lambda id: int(id[1:]))
    drawn, lots = urn.shuffled(entrants), urn.shuffled(entrants)
    known = [f for f in draw["fixtures"] if f["round"] == 1 or "qualifiers" not in f]
    groups = len({fixture.get("group") for fixture in known})
    made = {(fixture["round"], *sorted(fixture["entrants"].values())) for fixture in known}
    due = (created["commitment"], lots, meetings(drawn, terms, groups))
    return due == (commitment(draw["seed"]), draw["lots"], made)


def competition_faults(header, lines, keys=None):
    log, rest = lines[: header["events"]], lines[header["events"] :]
    created, secret = log[0]["event"], header["secret"]
    seeds, reported, replayed = {}, [], set()
    if secret and commitment(derived(secret, "draw")) != created["commitment"]:
        yield 1, "commitment"
    for seq, receipt in enumerate(receipts(header["competition"], created["commitment"], log), 1):
        event, kind = log[seq - 1]["event"], log[seq - 1]["event"]["type"]
        if log[seq - 1]["receipt"] != receipt:
            yield seq, "running hash"
        if kind == "DrawMade" and not draw_holds(event, created):
            yield seq, "draw"
        if kind == "ReplayOrdered":
            replayed.add(event["fixture"])
        if kind == "MatchAssigned" and secret and event["fixture"] not in replayed:
            seeds[event["match"]] = derived(secret, event["fixture"])
        if kind == "MatchReported":
            reported.append((event["match"], event["report"]["receipt"]))
    claims = {"competition": header["competition"], "commitment": created["commitment"], "secret": secret}
    yield from signature_faults(header, log, keys, **claims)
    starts = [number for number, line in enumerate(rest) if "format" in line]
    matches = [rest[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
    if reported != [(match[0]["match"], match[-1]["receipt"]) for match in matches]:
        yield len(log), "matches"
    for own, *events in matches:
        if own["seed"] != seeds.get(own["match"], own["seed"]):
            yield 1, "seed"
        yield from faults(own, events, keys)


if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as file:
        header, *log = map(json.loads, file)
    keys = json.loads(Path(sys.argv[2]).read_bytes())["keys"] if sys.argv[2:] else None
    for seq, what in (competition_faults if "competition" in header else faults)(header, log, keys):
        sys.exit(f"event {seq}: {what}")
    print("valid")
