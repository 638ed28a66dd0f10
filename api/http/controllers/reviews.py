"""Why a match goes as it does: its chances, and afterwards its review and its report."""

from typing import Annotated

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Raw

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.parameters import ChosenSide, seq
from touchline.api.http.transport.request import ApiRequest
from touchline.domain.games import AnyCommand
from touchline.domain.review.chances import ChancesAt
from touchline.domain.review.review import Review
from touchline.service.reviews.queries import ReviewQueries

_MARKDOWN = "text/markdown"


class ReviewController(ApiController):
    path = "/v1/matches"
    tags = ("audit",)
    dependencies = provide(reviews=ReviewQueries)

    @get("/{id:str}/chances")
    async def get_chances(
        self,
        request: ApiRequest,
        reviews: NamedDependency[ReviewQueries],
        id: FromPath[str],
        at: Annotated[int | None, seq("The chances after this event. By default, the latest.")] = None,
        side: ChosenSide = None,
    ) -> ChancesAt:
        """Give the chances of a home win, a draw and an away win, in a live match or a finished one.

        During play they go only by what you may see. The winner of a shoot-out has won.
        """
        return await reviews.chances(id, request.user, side, at)

    @get("/{id:str}/review", errors=[409], returns=Review[AnyCommand])
    async def get_review(
        self, request: ApiRequest, reviews: NamedDependency[ReviewQueries], id: FromPath[str]
    ) -> Raw:
        """Review a finished match: its chances from start to end, its luck, turning points and mistakes.

        A choice is judged on what its seat could see at the time. What a stand-in chose for a person is
        not judged. A later release may give other figures for the same match.
        """
        return (await reviews.reviewed(id, request.user)).review

    @get("/{id:str}/report", errors=[409], media_type=_MARKDOWN, returns=str)
    async def get_report(
        self, request: ApiRequest, reviews: NamedDependency[ReviewQueries], id: FromPath[str]
    ) -> Response[str]:
        """Write a finished match's report in Markdown, in at most 250 words.

        It has a headline, and then the result, the goals, how the match turned, the cards and injuries, the
        best player, and whether the result was deserved. No name in it can mention or link anybody.
        """
        return Response((await reviews.reviewed(id, request.user)).report, media_type=_MARKDOWN)
