"""What this feature adds to the kernel."""

from touchline.service.identity.streams import CREDENTIALS
from touchline.service.kernel.features import Feature

FEATURE = Feature(streams=[CREDENTIALS])
