"""Every refusal's code, by status. They are read from the source, so the document cannot fall behind it."""

import re
from collections import defaultdict
from pathlib import Path

from touchline import domain, service
from touchline.api import http
from touchline.api.http.schemas.problems import STATUSES

_STATUS_OF = {kind.__name__: status for kind, status in STATUSES.items()}
_NAMES = "|".join(_STATUS_OF)
_PATTERNS = (
    rf'\b({_NAMES})\(\s*"(\w+)"',  # NotFound("match_not_found", …)
    rf'class [^:]*?\b({_NAMES})\b[^:]*:(?:(?!\nclass ).)*?__init__\(\s*"(\w+)"',  # a class with one code
    r'\b([45]\d\d)[:,]\s*\(?"([a-z_]+)"',  # problem(400, "host_not_allowed", …)
)
_CHOSEN_AT_RUN_TIME = {
    400: ["flawed_pack"],
    422: ["flawed_pack", "too_few_entrants", "too_many_entrants"],
    503: ["too_many_streams"],
}


def codes_by_status() -> dict[int, list[str]]:
    codes = defaultdict(set, {status: set(some) for status, some in _CHOSEN_AT_RUN_TIME.items()})
    for package in (domain, service, http):
        for file in Path(package.__path__[0]).rglob("*.py"):
            source = file.read_text("utf-8")
            for kind, code in (found for each in _PATTERNS for found in re.findall(each, source, re.S)):
                codes[_STATUS_OF.get(kind) or int(kind)].add(code)
    return {status: sorted(codes[status]) for status in sorted(codes)}
