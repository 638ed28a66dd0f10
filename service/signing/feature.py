"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.signing.streams import KEYRING, SIGNATURE

FEATURE = Feature(streams=[KEYRING, SIGNATURE])
