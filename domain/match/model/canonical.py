"""The one spelling of a value that is hashed: RFC 8785 JSON.

msgspec's sorted output is that spelling for what Touchline records: ASCII keys, no floats,
and integers under 2^53.
"""

import msgspec

canonical = msgspec.json.Encoder(order="sorted").encode
