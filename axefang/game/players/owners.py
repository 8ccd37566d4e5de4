"""Which caller owns a character, and when the BBS's login replaces a password."""

from typing import NamedTuple

from axefang.game.model.character import Character
from axefang.game.model.world import world


class Owner(NamedTuple):
    alias: str  # folded
    key: str  # the user number, or "" where nobody vouches for the caller

    @classmethod
    def of(cls, alias: str, key: str | None, tag: str = "") -> "Owner":
        """A caller of another board is alias@TAG. The tag must start with a letter, A to Z.

        No folded alias has a capital in it, so no local caller can pass for one of those.
        """
        folded = alias.casefold()
        return cls(f"{folded}@{tag.upper()}" if folded and tag else folded, key or "")

    def may_own(self, character: Character) -> bool:
        """An alias can pass to a new user, who then has another number."""
        player = character.player
        assert player
        differs = self.key and player.owner_key and self.key != player.owner_key
        return bool(self.alias) and self.alias == player.owner and not differs

    def is_vouched_for(self, character: Character) -> bool:
        player = character.player
        assert player
        if character.is_god or world().settings.passwords == "always":
            return False
        return all(self) and self == (player.owner, player.owner_key)

    def adopt(self, character: Character) -> None:
        """For a caller who has given its password. One that is fully owned stays with its user."""
        player = character.player
        assert player
        is_renamed = self.key == player.owner_key and not self._is_from_another_board
        if self.alias and (not player.owner or (self.key and (is_renamed or not player.owner_key))):
            player.owner, player.owner_key = self

    @property
    def _is_from_another_board(self) -> bool:
        """Its tag is then the key, which all of that board's callers share."""
        return self.alias != self.alias.casefold()
