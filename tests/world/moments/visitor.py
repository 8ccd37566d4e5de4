"""A mortal who is put straight into the rooms of one stock area."""

from axefang.game.core.placement import extract, place
from axefang.game.model.terms import Act


class Visitor:
    """She carries a light, and aggressive mobs are removed from each room that she is put in."""

    def __init__(self, land, area, level):
        self.land, self.area = land, area
        self.puppet = land.player("Ann", level=level, at=f"{area}:entry", carrying="gums:lamp")
        self.do("hold lamp")

    @property
    def body(self):
        return self.puppet.body

    @property
    def room(self):
        return self.body.room.key.partition(":")[2]

    def go(self, room):
        place(self.body, self.land.room(f"{self.area}:{room}"))
        for mob in self.body.room.people:
            if not mob.player and Act.AGGRESSIVE in mob.proto.acts:
                extract(mob)
        return self

    def do(self, line, wait=0):
        """What the command shows, and the seconds after it, as one line."""
        shown = self.puppet.do(line)
        self.land.wait(wait)
        return " ".join(f"{shown} {self.puppet.heard()}".split())

    def receive(self, key):
        self.land.item(f"{self.area}:{key}", self.body)

    def count(self, key):
        return sum(item.key == f"{self.area}:{key}" for item in self.body.inventory)

    def finish(self, quest):
        self.body.player.quests_done.add(f"{self.area}:{quest}")

    def unanswered(self, replies):
        """Of (room, command, part of its reply), those that got another reply."""
        shown = [(line, part, self.go(room).do(line)) for room, line, part in replies]
        return [(line, reply) for line, part, reply in shown if part not in reply]
