"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.matches.challenges import CHALLENGES
from touchline.service.matches.streams import MATCH, RULING

FEATURE = Feature(streams=[MATCH, RULING, CHALLENGES])
