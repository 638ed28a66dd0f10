"""The routes. A handler only translates, and its docstring is its description in OpenAPI.

Beside Litestar's own arguments, a handler can give the document its `errors` (the statuses of refusals that
do not follow from its path, body and guards), `examples` of its body, what a raw body `takes`, and what a raw
answer `returns`.
"""
