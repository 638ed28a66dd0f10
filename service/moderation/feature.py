"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.moderation.streams import HOST

FEATURE = Feature(streams=[HOST])
