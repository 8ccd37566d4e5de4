"""The option that playing and replaying share."""

import click

from axefang.wanderer.engine import Scoring

_SCORINGS = {"1988": Scoring.MAN_PAGE, "3.2": Scoring.RELEASE_3_2}

scoring_option = click.option(
    "--scoring",
    type=click.Choice(list(_SCORINGS)),
    default="1988",
    callback=lambda _context, _option, value: _SCORINGS[value],
    help="A teleport or a cage scores 50 (1988, the default) or 20 (3.2).",
)
