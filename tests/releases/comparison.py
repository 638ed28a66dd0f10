"""Finds what a release gave that the current code has lost or changed. Added fields do not count."""

import re

from tests.releases.corrections import without_corrected

_MOST_SHOWN = 25
_ID = re.compile(r"\b[0-9a-f]{32}\b")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z")
_SECRET = re.compile(r"\.(token|ticket|(tokens|invites)\.(home|away))$")
_RECEIPT = re.compile(r"(receipt|first_mismatch\.(expected|found))$")
_HASH = re.compile("[0-9a-f]{64}")
_CURSOR = re.compile(r"\.(next|cursor)$")


class SameStore:
    """Two readings of one store, in which every value must be the same."""

    def alike(self, path, old, new):
        return old == new


class TwoStores:
    """Two runs of one script, which differ in ids, secrets, receipts, times and cursors.

    The first three must still correspond one to one: where the release repeats an id, so must the other.
    """

    def __init__(self):
        self._new_for, self._old_for = {}, {}

    def alike(self, path, old, new):
        if _TIME.fullmatch(old):
            return bool(_TIME.fullmatch(new))
        if _CURSOR.search(path):
            return bool(new)
        if _SECRET.search(path):
            return bool(new) and self._paired(old, new)
        if _RECEIPT.search(path) and _HASH.fullmatch(old):
            return bool(_HASH.fullmatch(new)) and self._paired(old, new)
        return _ID.split(old) == _ID.split(new) and all(map(self._paired, _ID.findall(old), _ID.findall(new)))

    def _paired(self, old, new):
        if old not in self._new_for and new not in self._old_for:
            self._new_for[old], self._old_for[new] = new, old
        return self._new_for.get(old) == new


def losses(old, new, stores, path="", *, grows=False):
    """With `grows`, a list may gain items, and a problem's `detail` may gain words."""
    if type(old) is not type(new):
        yield changed(path, old, new)
    elif isinstance(old, dict):
        for name, value in without_corrected(old).items():
            if name in new:
                yield from losses(value, new[name], stores, f"{path}.{name}", grows=grows)
            else:
                yield missing(f"{path}.{name}", value)
    elif isinstance(old, list):
        yield from (_lost_items if grows else _changed_items)(old, new, stores, path)
    elif grows and path.endswith(".detail"):
        words = iter(re.findall(r"\w+", new))
        if not all(word in words for word in re.findall(r"\w+", old)):
            yield changed(path, old, new)
    elif not (stores.alike(path, old, new) if isinstance(old, str) else old == new):
        yield changed(path, old, new)


def _changed_items(old, new, stores, path):
    if len(old) != len(new):
        yield f"{path}: had {len(old)} items, now has {len(new)}"
    for index, pair in enumerate(zip(old, new, strict=False)):
        yield from losses(*pair, stores, f"{path}[{index}]")


def _lost_items(old, new, stores, path):
    def identity(item):
        return item.get("name", item.get("id")) if isinstance(item, dict) else item

    kept = {identity(item): item for item in new}
    for index, item in enumerate(old):
        if identity(item) in kept:
            yield from losses(item, kept[identity(item)], stores, f"{path}[{index}]", grows=True)
        else:
            yield missing(f"{path}[{index}]", item)


def changed(path, old, new):
    return f"{path}: was {old!r:.400}, now {new!r:.400}"


def missing(path, old):
    return f"{path}: was {old!r:.400}, now missing"


def assert_nothing_lost(old_steps, new_steps, stores):
    __tracebackhide__ = True
    assert old_steps, "There is nothing to compare."
    found = []
    for old, new in zip(old_steps, new_steps, strict=False):
        if _asked(old) != _asked(new):
            found.append(f"The scripts part here: {old.place}  {old.request}, but {new.place}  {new.request}")
            break
        lost = [
            loss
            for part in ("status", "headers", "body")
            for loss in losses(
                getattr(old.reply, part), getattr(new.reply, part), stores, part, grows=old.grows
            )
        ]
        if lost:
            found.append("\n    ".join([f"{old.place}  {old.request}", *lost[:5]]))
    if len(old_steps) != len(new_steps):
        found.append(f"The release answered {len(old_steps)} requests, and this code {len(new_steps)}.")
    if found:
        raise AssertionError("\n".join([f"Differences ({len(found)}):", *found[:_MOST_SHOWN]]))


def _asked(step):
    return step.request.method, _ID.sub("", re.sub("=[^&]*", "", step.request.target))


def assert_same_answers(old_steps, script, transcript, stores):
    """Runs the script. If it breaks off, what differed until then is reported as well."""
    __tracebackhide__ = True
    try:
        script(transcript)
    finally:
        assert_nothing_lost(old_steps, transcript.steps, stores)
