"""The stream that keeps two seekers from missing each other."""

from msgspec import Struct

from touchline.service.kernel.streams import StreamKind


class SeekerPaired(Struct, frozen=True):
    match: str


POOL = StreamKind[SeekerPaired, SeekerPaired]("pool", [SeekerPaired], lambda _, paired: paired)
"""Every pairing appends to it, so that of two seekers who each find nobody, one is decided again."""
