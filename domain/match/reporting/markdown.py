"""Users' text in Markdown that will be pasted into a forum or a chat."""

import re

_MARKUP = re.compile(r"[\\`*_~|\[\]()<>&!#$^=+{}:@]|^-|(?<=\d)\.(?= )")
_LINKS = re.compile(r"(?<=[@#:/<])(?=\S)|(?<=\.)(?=\w)")
_ZERO_WIDTH_SPACE = "\u200b"


def plain(text: str) -> str:
    """The text, so that it shows as it is.

    Sites find mentions, addresses and emoji after they have read the escapes. An invisible space breaks
    those up.
    """
    return _MARKUP.sub(r"\\\g<0>", _LINKS.sub(_ZERO_WIDTH_SPACE, " ".join(text.split())))
