"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.reviews.reviewer import Reviewer

FEATURE = Feature(background=[Reviewer])
