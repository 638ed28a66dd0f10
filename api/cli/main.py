"""The entry point."""

import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from touchline.api.cli.errors import UnusableInput
from touchline.domain.refusals import Refusal
from touchline.service.refusals import UnusableStore

# Each command's module, which is imported only when it runs: a simulation need not load a web server.
_MODULES = {
    "serve": "hosting.serve",
    "play": "play.command",
    "bot": "bots.bot",
    "mcp": "agents.mcp",
    "backup": "hosting.backup",
    "restore": "hosting.restore",
    "upgrade": "hosting.upgrade",
    "simulate": "bots.simulate",
    "compare": "bots.compare",
    "calibrate": "data.calibrate",
    "verify": "audit.verify",
    "replay": "audit.replay",
    "review": "audit.review",
    "export": "audit.export",
    "import": "audit.imports",
    "rebuild": "hosting.rebuild",
    "admin": "hosting.admin",
    "check": "hosting.check",
    "mend": "hosting.mend",
    "copy": "hosting.copy",
    "pack": "data.pack",
    "season": "data.season",
    "openapi": "hosting.openapi",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        # Imports make much that lasts, and matches much that dies young. Neither repays frequent collection.
        gc.set_threshold(10_000)
        module = import_module(f"touchline.api.cli.{_MODULES[cmd_name]}")
        return next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. Choose from: {', '.join(_MODULES)}.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, UnusableStore) as error:
            raise UnusableInput(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except ConnectionError as error:
            raise UnusableInput(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="touchline")
def main() -> None:
    """Touchline: tabletop football games, event-sourced."""
    # A name that the output's encoding cannot spell is no reason to lose the rest of it.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
