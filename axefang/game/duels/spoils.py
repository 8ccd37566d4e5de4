"""A relic goes to the challenger who beats its holder in a rated duel."""

from axefang.game.duels.tickets import Ticket, on_settled
from axefang.game.market.relics import win_relic
from axefang.game.post.parcels import playing


def _take_relic(ticket: Ticket, won: bool) -> None:
    if won and ticket.is_rated and (winner := playing(ticket.attacker)):
        win_relic(winner, ticket.defender)


on_settled.append(_take_relic)
