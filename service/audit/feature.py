"""What this feature adds to the kernel."""

from touchline.service.audit.verifier import Verifier
from touchline.service.kernel.features import Feature

FEATURE = Feature(background=[Verifier])
