"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.matchmaking.streams import POOL

FEATURE = Feature(streams=[POOL])
