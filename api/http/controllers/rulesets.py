"""The games on offer."""

import msgspec
from litestar import get
from litestar.params import FromPath

from touchline.api.http.controllers.base import ApiController
from touchline.api.http.schemas.rulesets import AiInfo, OptionInfo, PackInfo, RuleSetInfo
from touchline.domain.games import CURRENT
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack
from touchline.service.pages import Page
from touchline.service.refusals import NotFound


class RuleSetController(ApiController):
    path = "/v1/rulesets"
    tags = ("rulesets",)

    @get()
    async def list_rulesets(self) -> Page[RuleSetInfo]:
        """List the games."""
        return Page([_describe(rules) for rules in CURRENT.values()], None)

    @get("/{id:str}")
    async def get_ruleset(self, id: FromPath[str]) -> RuleSetInfo:
        """Show a game's options, AI managers and built-in packs."""
        if id not in CURRENT:
            detail = f"There is no such game. Choose from: {', '.join(CURRENT)}."
            raise NotFound("ruleset_not_found", detail)
        return _describe(CURRENT[id])


def _describe(rules: Rules) -> RuleSetInfo:
    def pack_info(name: str, pack: Pack) -> PackInfo:
        return PackInfo(pack.id, name, pack.content.description, list(rules.teams(pack.content)))

    managers = rules.managers(next(iter(rules.packs().values())).content)
    return RuleSetInfo(
        id=rules.id,
        name=rules.name,
        description=rules.description,
        version=rules.version,
        options=_options(rules),
        ai_managers=[AiInfo(key, ai.name, ai.description, ai.scripted) for key, ai in managers.items()],
        stand_in=rules.stand_in,
        packs=[pack_info(name, pack) for name, pack in rules.packs().items()],
        decision_kinds=list(rules.delegable),
    )


def _options(rules: Rules) -> list[OptionInfo]:
    _, components = msgspec.json.schema_components([rules.options_type])
    return [
        OptionInfo(
            name,
            schema.get("description", ""),
            schema["default"],
            schema.get("minimum"),
            schema.get("maximum"),
            schema.get("enum"),
            rules.between_people.get(name),
        )
        for name, schema in components[rules.options_type.__name__]["properties"].items()
    ]
