"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.listings.projections import LISTINGS
from touchline.service.listings.queries import ListingQueries

FEATURE = Feature(projections=[LISTINGS], background=[ListingQueries])
