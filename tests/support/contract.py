"""The committed OpenAPI document."""

import json
from pathlib import Path

COMMITTED = (Path(__file__).parents[2] / "openapi" / "openapi.json").read_text()
DOCUMENT = json.loads(COMMITTED)
ROUTES = {
    (method.upper(), path): operation
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
}
