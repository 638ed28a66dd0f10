"""Finds what a release gave that the current code has lost or changed. Added fields do not count."""

import re

from tests.releases.corrections import says_it_was_the_stand_in, without_corrected

_MOST_SHOWN = 25
_ID = re.compile(r"\b[0-9a-f]{32}\b")


class SameStore:
    """Two readings of one store, in which every value must be the same."""

    def alike(self, path, old, new):
        return old == new


def losses(old, new, stores, path=""):
    if type(old) is not type(new):
        yield changed(path, old, new)
    elif isinstance(old, dict):
        for name, value in without_corrected(old).items():
            if name in new:
                yield from losses(value, new[name], stores, f"{path}.{name}")
            else:
                yield missing(f"{path}.{name}", value)
    elif isinstance(old, list):
        if path == "body.measures":  # the names of the totals, which are fields
            new = [name for name in new if name in old]
        if len(old) != len(new):
            yield f"{path}: had {len(old)} items, now has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from losses(*pair, stores, f"{path}[{index}]")
    elif not (stores.alike(path, old, new) or says_it_was_the_stand_in(old, new)):
        yield changed(path, old, new)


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
            for loss in losses(getattr(old.reply, part), getattr(new.reply, part), stores, part)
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
