"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.ratings.projections import STANDINGS

FEATURE = Feature(projections=[STANDINGS])
