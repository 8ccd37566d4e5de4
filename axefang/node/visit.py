"""What the dialogs of one call share."""

import time
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct, field

from axefang.call import Call
from axefang.door import Caller
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.node.heard import Heard
from axefang.share.hub import Hub
from axefang.share.node_slot import NodeSlot
from axefang.share.users import is_twinned, note_key
from axefang.text import Text

# A contended world lock shows that the machine is behind. A node then takes its messages in
# batches, because waking up is most of what they cost. A shorter gap would seldom catch two.
GAP_PER_WAIT = 10
SHORTEST_GAP, LONGEST_GAP = 0.3, 0.4
_BACKGROUND_GAP = 0.5  # between batches of what a bystander sees, unless something else comes
_KEY_NOTE_SECONDS = 20  # how stale the idle time in the sysop's `who` may be


class Visit(Struct):
    call: Call
    caller: Caller
    seat: NodeSlot
    board: str
    by_sysop: bool  # at the console, or under the alias that the node config names
    character_id: int | None = None
    overhear: Callable[[], list[Text]] | None = None  # may take events, and return their lines
    is_away: bool = False  # the connection is expected back: a private world stands still
    heard: Heard = field(default_factory=Heard)
    key_noted: float = field(default_factory=time.monotonic)
    is_fighting: bool = False  # rounds and warnings must then be shown on time, whatever the load

    @property
    def hub(self) -> Hub:
        return self.seat.hub

    @property
    def is_in_doubt(self) -> bool:
        """Inside a transaction: whether the BBS may have named someone else as the caller."""
        return self.caller.misplaced or is_twinned(self.hub, self.seat.node)

    @property
    def actor(self) -> Character:
        """The caller's character, inside a transaction, unless another node has taken it."""
        character = Character.find(self.character_id)
        if character is None or character.live.node != self.seat.node:
            raise Refusal("Your character is no longer on this line.")
        return character

    def attend(self) -> float:
        seconds = self.seat.attend(playing=self.character_id is not None)
        if (last := self.call.last_heard) > self.key_noted + _KEY_NOTE_SECONDS:
            self.key_noted = last
            with self.hub.transaction() as world:
                note_key(self.hub, self.seat.node, world.now - (time.monotonic() - last))
        if self.hub.mailbox.events:
            self.call.interrupt()
        return seconds

    def answer_door(self) -> list[Text]:
        self.read_notifications()
        return self.overhear() if self.overhear else []

    def read_notifications(self) -> None:
        hub = self.seat.hub
        if hub.watchdog.is_contended and not self.is_fighting:
            gap = GAP_PER_WAIT * hub.watchdog.usual_wait
            self.call.ignore_rings(min(max(gap, SHORTEST_GAP), LONGEST_GAP))
            self.call.ignore_background(2 * _BACKGROUND_GAP)
            hub.mailbox.answer()
        elif hub.mailbox.answer(only_one=True):
            self.call.ignore_background(_BACKGROUND_GAP)

    def excuse_exit(self, seconds: float = 0) -> None:
        """Make a disconnection after so long a safe exit, even from a fight."""
        with suppress(Refusal), self.hub.transaction() as world:
            self.actor.live.call_ends = world.now + seconds

    def begin_playing(self, character: Character) -> None:
        self.character_id = character.id
        self.seat.look_soon()
        self.call.attend_within(0)
