"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.packs.streams import PACK

FEATURE = Feature(streams=[PACK])
