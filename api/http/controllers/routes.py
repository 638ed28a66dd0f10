"""Every controller of the API, in the order of the reference."""

from touchline.api.http.controllers.audit import AuditController, KeyController, VerificationController
from touchline.api.http.controllers.batches import BatchController
from touchline.api.http.controllers.competitions import CompetitionController
from touchline.api.http.controllers.events import EventController
from touchline.api.http.controllers.health import HealthController
from touchline.api.http.controllers.managers import ManagerController
from touchline.api.http.controllers.matches import MatchController
from touchline.api.http.controllers.opponents import OpponentController
from touchline.api.http.controllers.packs import PackController
from touchline.api.http.controllers.reviews import ReviewController
from touchline.api.http.controllers.rulesets import RuleSetController
from touchline.api.http.controllers.seats import SeatController
from touchline.api.http.controllers.server import ServerController
from touchline.api.http.controllers.tokens import TokenController
from touchline.api.http.controllers.webhooks import WebhookController

CONTROLLERS = (
    MatchController,
    BatchController,
    SeatController,
    OpponentController,
    EventController,
    AuditController,
    ReviewController,
    VerificationController,
    KeyController,
    CompetitionController,
    ManagerController,
    TokenController,
    WebhookController,
    RuleSetController,
    PackController,
    ServerController,
    HealthController,
)
