"""A player's choice of automatic looting."""

from msgspec import Struct

from axefang.game.model.extras import Extra


class Autoloot(Struct, frozen=True):
    on: bool = False


AUTOLOOT = Extra("autoloot", Autoloot)
