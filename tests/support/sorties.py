"""A simulated player's sortie, at the stock pub."""

from datetime import datetime

from axefang.game.autoplay import Autoplayer
from axefang.game.boast.sortie import is_out
from axefang.game.core.clock import seconds_busy

PUB = "tooth:tavern"
DAY = 86_400


def go_to_day(town, day):
    """Noon of a day counted from a Monday, which is 0."""
    town.now = datetime(2027, 2, 1, 12).timestamp() + day * DAY
    town.commit()


def make_sortie(player, style):
    """Returns what the player saw."""
    town, bot, seen = player.town, Autoplayer(style, player.town.dice), []

    def read(text):
        for line in text.splitlines():
            seen.append(line)
            bot.read(line)

    read(player.do("sortie"))
    while is_out(player.body):
        town.rounds(1)
        read(player.heard())
        if bot.reply_due:
            read(player.do(bot.reply()))
        elif not seconds_busy(player.body) and (move := bot.next_move(player.body)):
            read(player.do(move))
    return "\n".join(seen)
