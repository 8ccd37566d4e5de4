"""Socials, each a command made of three `act` templates."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from axefang.game.core.hearing import audience
from axefang.game.core.messages import act
from axefang.game.model.character import Character
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import SOCIALS, Command, register


class Social(Struct, frozen=True, forbid_unknown_fields=True):
    alone: str
    target: str
    oneself: str


def enter_socials(socials: Mapping[str, Social]) -> None:
    for name, social in socials.items():
        help = f"{name} [someone]: a gesture, made alone, at someone or at yourself."
        register(Command(name, partial(_gesture, social), help, mobs=True), SOCIALS)


def _gesture(social: Social, actor: Character, args: Args) -> None:
    args.skip("at", "to", "with")
    target = args.character(actor.room.people) if args else None
    if target is None or target is actor:
        act(social.oneself if target else social.alone, actor=actor, to=audience(actor))
    else:
        act(social.target, actor=actor, target=target, to=audience(actor))
