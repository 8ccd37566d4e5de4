"""Keeps the screen in step with what a Telnet client has agreed to, at any time in the call."""

from collections.abc import Callable

from axefang.call.encoding import EncodingChooser
from axefang.call.gmcp import Reporter
from axefang.door.sockets import TelnetLink
from axefang.term.dialog import Report
from axefang.term.screen import Screen


class TelnetClient:
    def __init__(
        self,
        link: TelnetLink,
        screen: Screen,
        send: Callable[[bytes], None],
        encoding: EncodingChooser,
    ) -> None:
        self._negotiation = link.negotiation
        self._typed_ahead = link.take_typed_ahead()
        self._screen = screen
        self._send = send
        self._encoding = encoding
        self._reporter = Reporter()
        self._hiding = False
        self._settle()

    def hide_typing(self, hiding: bool) -> None:
        self._hiding = hiding
        self._settle()

    def follow(self, typed: bytes) -> bytes:
        """After a read: answer the commands that were in it. Returns all that is newly typed."""
        self._settle()
        typed, self._typed_ahead = self._typed_ahead + typed, b""
        return typed

    def report(self, step: Report) -> None:
        for name, data in self._reporter.messages(step.topic, step.facts, self._is_mudlet):
            self._negotiation.send_gmcp(name, data)
        self._send(self._negotiation.take())

    def say_goodbye(self) -> None:
        self._negotiation.say_goodbye()
        self._send(self._negotiation.take())

    @property
    def _is_mudlet(self) -> bool:
        return any(name.startswith("mudlet") for name in self._negotiation.types[:1])

    def _settle(self) -> None:
        negotiation = self._negotiation
        negotiation.settle_echo(self._hiding)
        self._send(negotiation.take())
        self._screen.set_line_mode(negotiation.line_mode)
        self._screen.prompt_end = negotiation.prompt_end
        self._screen.display.reports = negotiation.has_gmcp
        self._screen.display.has_mapper = self._is_mudlet
        if negotiation.charset:
            self._encoding.find(negotiation.charset)
