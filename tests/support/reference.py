"""Writes docs/reference.md from the code: `make reference`."""
# ruff: noqa: E501 (the page's own lines)

import re

import click
from prometheus_client.metrics import MetricWrapperBase

from touchline.api.cli.hosting.serve import serve
from touchline.api.cli.main import main
from touchline.api.http.openapi.codes import codes_by_status
from touchline.api.http.schemas.parameters import LONGEST_WAIT
from touchline.api.http.transport import access_log, protocol
from touchline.api.http.transport.request import BODY_LIMIT
from touchline.domain.match.model.terms import LONGEST_CLOCK
from touchline.domain.match.model.text import NAME_LIMIT
from touchline.domain.match.rules.legality import ORDER_LIMIT
from touchline.domain.match.rules.size import COMMAND_LIMIT, EXPORT_LIMIT
from touchline.domain.packs.vetting import SIZE_LIMIT
from touchline.service import metrics
from touchline.service.json_input import DEPTH_LIMIT
from touchline.service.matches.views import MOST_COMMANDS

KB, MB = 2**10, 2**20


def table(headings, rows):
    lines = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def commands():
    names = main.list_commands(None)
    return table(
        ("command", "what it does"),
        [(f"`{name}`", main.get_command(None, name).get_short_help_str(200)) for name in names],
    )


def settings():
    context, rows = click.Context(serve, show_default=True), []
    for option in serve.params:
        default = option.get_help_extra(context).get("default", "").strip('"')
        shown = default[1:-1] if default.startswith("(") else default and f"`{default}`"
        rows.append((f"`{option.opts[0]}`", option.help, shown))
    return table(("flag", "what it sets", "default"), rows)


def limits():
    return f"""\
- A request's headers may have {protocol.HEAD_LIMIT // KB} KB, and must arrive within {protocol.PATIENCE} seconds.
- A body may have {BODY_LIMIT // KB} KB. A pack or a batch may have {SIZE_LIMIT // MB} MB, and an export {EXPORT_LIMIT // MB} MB.
- A body must keep arriving at {protocol.SLOWEST_BODY // KB} KB a second. If it falls {protocol.PATIENCE} seconds behind, it gets a 408.
- JSON may be nested {DEPTH_LIMIT} levels deep.
- A command may take {COMMAND_LIMIT:,} bytes, and a batch may hold {MOST_COMMANDS} commands.
- A side may give {ORDER_LIMIT} orders and delegations in a match.
- For the size of a command and the number of orders, a plan counts as one command for every two of its orders.
- A name may have {NAME_LIMIT} characters of any script. It must be visible, and may not hold control characters.
- A long poll may `wait` for {LONGEST_WAIT} seconds.
- A clock may give up to {LONGEST_CLOCK // 86400} days for a decision."""


def codes():
    return table(
        ("status", "codes"),
        [
            (str(status), ", ".join(f"`{code}`" for code in some))
            for status, some in codes_by_status().items()
        ],
    )


def measures():
    found = [each for module in (access_log, metrics) for each in vars(module).values()]
    families = [each.describe()[0] for each in found if isinstance(each, MetricWrapperBase)]
    return table(
        ("metric", "kind", "what it measures"),
        [(f"`{m.name}{'_total' * (m.type == 'counter')}`", m.type, m.documentation) for m in families],
    )


def reference():
    page = f"""\
# Reference

This page is written from the code, by `make reference`. For routes, fields and events, see a server's `/docs`.

## Commands

Run each as `touchline COMMAND`. Add `--help` to see its flags.

{commands()}

## Settings

These are the flags of `touchline serve`. Each is also a variable: `--host-key` is `TOUCHLINE_HOST_KEY`, and so on.

{settings()}

## Limits

These hold for every client. `/docs` has the range of each field, and the limits of one feature are at the end of its page.

{limits()}

## Error codes

An [error](api.md#errors) has one of these codes, and a `detail` that explains it. Later releases may add more.

{codes()}

## Metrics

{measures()}
"""
    return re.sub(r"(?<= )\*(?=[ .])", "`*`", page)


if __name__ == "__main__":
    print(reference(), end="")
