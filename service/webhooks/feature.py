"""What this feature adds to the kernel."""

from touchline.service.kernel.features import Feature
from touchline.service.webhooks.processes import Deliveries
from touchline.service.webhooks.projections import OUTBOX
from touchline.service.webhooks.streams import DELIVERY, WEBHOOKS

FEATURE = Feature(streams=[WEBHOOKS, DELIVERY], projections=[OUTBOX], processes=[Deliveries])
