"""What this feature adds to the kernel."""

from touchline.service.feed.projections import FEED_INDEX
from touchline.service.feed.queries import FeedQueries
from touchline.service.kernel.features import Feature

FEATURE = Feature(projections=[FEED_INDEX], background=[FeedQueries])
