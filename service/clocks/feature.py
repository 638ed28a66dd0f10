"""What this feature adds to the kernel."""

from touchline.service.clocks.processes import Clocks
from touchline.service.clocks.projections import TIMINGS
from touchline.service.kernel.features import Feature

FEATURE = Feature(projections=[TIMINGS], processes=[Clocks])
