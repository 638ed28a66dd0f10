"""Checks an export's commitment, running hash and dice as docs/export-format.md says, with no Touchline code.

python outside_checker.py FILE
"""

import json
import sys
from hashlib import blake2b, sha256
from pathlib import Path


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


def faults(header, log):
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


if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as file:
        header, *log = map(json.loads, file)
    for seq, what in faults(header, log):
        sys.exit(f"event {seq}: {what}")
    print("valid")
