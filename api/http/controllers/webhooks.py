"""An account's webhooks."""

from litestar import delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import NewWebhook
from touchline.api.http.security.guards import needs_token
from touchline.api.http.transport.request import ApiRequest
from touchline.service.pages import Page
from touchline.service.webhooks.commands import WebhookCommands
from touchline.service.webhooks.queries import WebhookQueries
from touchline.service.webhooks.views import DeliveryAttempt, IssuedWebhook, WebhookInfo

_WEBHOOKS = {
    "Goals and results": {
        "url": "https://relay.invalid/touchline",
        "types": ["goal.scored", "match.finished"],
    }
}


class WebhookController(ApiController):
    path = "/v1/webhooks"
    tags = ("webhooks",)
    dependencies = provide(webhooks=WebhookCommands, webhook_queries=WebhookQueries)

    @post(guards=[needs_token], examples=_WEBHOOKS)
    async def create_webhook(
        self, request: ApiRequest, webhooks: NamedDependency[WebhookCommands], data: JSONBody[NewWebhook]
    ) -> IssuedWebhook:
        """Have news of an account's matches and competitions posted to a URL, from now on.

        Deliveries are signed as Standard Webhooks specifies. Each comes at least once, and keeps its
        `webhook-id`. The URL must lead to a public address, unless the host allows its network.
        """
        return await webhooks.add(request.user, data.url, data.types)

    @get(guards=[needs_token])
    async def list_webhooks(
        self, request: ApiRequest, webhook_queries: NamedDependency[WebhookQueries]
    ) -> Page[WebhookInfo]:
        """List an account's webhooks, without their secrets."""
        return await webhook_queries.all_of(request.user)

    @delete("/{id:str}", guards=[needs_token])
    async def delete_webhook(
        self, request: ApiRequest, webhooks: NamedDependency[WebhookCommands], id: FromPath[str]
    ) -> None:
        """Delete a webhook, and all that waits for it. Nothing is sent after this."""
        await webhooks.remove(request.user, id)

    @post("/{id:str}/enable", status_code=204, guards=[needs_token])
    async def enable_webhook(
        self, request: ApiRequest, webhooks: NamedDependency[WebhookCommands], id: FromPath[str]
    ) -> None:
        """Have a webhook that was disabled or paused called again, with all that waits for it."""
        await webhooks.enable(request.user, id)

    @get("/{id:str}/deliveries", guards=[needs_token])
    async def list_deliveries(
        self, request: ApiRequest, webhook_queries: NamedDependency[WebhookQueries], id: FromPath[str]
    ) -> Page[DeliveryAttempt]:
        """List a webhook's last 50 attempts, the latest first."""
        return await webhook_queries.deliveries(request.user, id)
