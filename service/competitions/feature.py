"""What this feature adds to the kernel."""

from touchline.service.competitions.processes import AiFixtureRunner, BanEnforcer, FixtureRunner
from touchline.service.competitions.projections import COMPETITION_LISTINGS, TASKS
from touchline.service.competitions.streams import COMPETITION, ORGANISER, SECRET
from touchline.service.kernel.features import Feature

FEATURE = Feature(
    streams=[COMPETITION, SECRET, ORGANISER],
    projections=[COMPETITION_LISTINGS, TASKS],
    processes=[FixtureRunner, AiFixtureRunner, BanEnforcer],
)
