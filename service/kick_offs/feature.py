"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.kick_offs.processes import KickOffs, Reminders
from touchline.service.kick_offs.projections import KICK_OFFS
from touchline.service.kick_offs.streams import REMINDER

FEATURE = Feature(streams=[REMINDER], projections=[KICK_OFFS], processes=[KickOffs, Reminders])
