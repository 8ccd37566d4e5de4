import signal
import time
from queue import SimpleQueue
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from axefang.call import Call, Limits
from axefang.call.limits import BURST_LINES, LINES_A_SECOND, Pace, Timekeeper
from axefang.term.dialog import Ask, CallEnded, Ending, Key, Page, Say, Wait, ask, confirm
from axefang.term.typeahead import MOST_LINES

CALLER = SimpleNamespace(ansi=False, rows=None, cols=None, encoding="cp437", baud=None)


class FakeLink:
    def __init__(self, *typed):
        self.size = None
        self.writes = []
        self.closed = Event()
        self.typed = SimpleQueue()
        self.read = self.typed.get
        for data in typed:
            self.typed.put(data)

    def offer(self, data):
        return 0

    def write(self, data):
        self.writes.append(data)

    def close(self):
        self.closed.set()
        self.typed.put(b"")

    @property
    def shown(self):
        return b"".join(self.writes)

    def wait_for(self, text):
        deadline = time.monotonic() + 30
        while text not in self.shown:
            assert time.monotonic() < deadline, self.shown
            time.sleep(0.005)

    def on_seeing(self, text, action):
        Thread(target=lambda: (self.wait_for(text), action()), daemon=True).start()


def parrot(heard):
    try:
        while True:
            heard.append((yield from ask("> ")))
            yield Say(f"You said {heard[-1]}.")
    except CallEnded:
        yield Say("Saved.")
        with pytest.raises(CallEnded):
            yield Key()


def play(link, dialog, attend=None, **limits):
    with Call(link, CALLER, Limits(**limits)) as call:
        return call.run(dialog, attend)


def test_lines_before_the_end_of_input_are_played_without_waits_or_pauses():
    def dialog():
        name = yield from ask("Name: ")
        yield Wait(3600)
        sure = yield from confirm("Sure? ", default=True)
        yield Page([f"{name} {sure} {number}" for number in range(99)])
        yield Ask("> ")

    link = FakeLink(b" Ann \nwhat\nn\n", b"")
    assert play(link, dialog()) is Ending.HANG_UP
    assert b"Ann False 98" in link.shown
    assert link.closed.is_set()


def test_a_reply_and_its_prompt_are_one_write():
    link = FakeLink()
    link.on_seeing(b"> ", lambda: link.typed.put(b"hi\r"))
    link.on_seeing(b"said", link.close)
    play(link, parrot([]))
    assert link.writes[:2] == [b"> ", b"hi\r\nYou said hi.\r\n> "]


def test_work_between_keys_holds_up_no_key_and_goes_on_without_any():
    link, heard = FakeLink(), []

    def work():
        link.typed.put(b"hi\r")
        while not heard:
            yield
        yield from range(100)
        link.close()

    with Call(link, CALLER, Limits()) as call:
        call.between_keys = work()
        assert call.run(parrot(heard)) is Ending.HANG_UP
    assert heard == ["hi"]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_is_a_hang_up_and_a_second_one_is_harmless(name):
    number = getattr(signal, name, None) or pytest.skip(f"No {name} here")
    before = signal.getsignal(number)
    link = FakeLink()
    with Call(link, CALLER, Limits()) as call:
        signal.raise_signal(number)
        assert call.run(parrot([])) is Ending.HANG_UP
        signal.raise_signal(number)
    assert b"Saved." in link.shown
    assert signal.getsignal(number) == before


def test_ctrl_c_ends_only_a_call_at_the_console():
    with Call(FakeLink(b"\x03"), CALLER, Limits(), ctrl_c_hangs_up=True) as call:
        assert call.run(parrot([])) is Ending.HANG_UP
    heard = []
    play(FakeLink(b"\x03hi\r", b""), parrot(heard))
    assert heard == ["hi"]


def test_a_failed_write_is_a_hang_up():
    def fail(_):
        raise BrokenPipeError

    link = FakeLink()
    link.write = fail
    assert play(link, parrot([])) is Ending.HANG_UP


def test_a_caller_who_stops_reading_is_hung_up_on():
    def chatter():
        while True:
            yield Say("x" * 7000)
            yield Wait(0)

    link = FakeLink()
    link.write = lambda _: link.closed.wait()
    assert play(link, chatter()) is Ending.HANG_UP


@pytest.mark.parametrize(
    ("limits", "ending", "reason"),
    [
        ({"seconds": 0.1}, Ending.TIME_UP, b"time is up"),
        ({"seconds": 35791394 * 60, "idle_seconds": 0.1}, Ending.IDLE, b"idle too long"),
    ],
)
def test_a_limit_ends_the_call_and_says_why(limits, ending, reason):
    link = FakeLink()
    assert play(link, parrot([]), **limits) is ending
    assert link.shown.index(reason) < link.shown.index(b"Saved.")


def test_each_warning_comes_once_and_a_key_puts_off_the_idle_limit():
    clock = Timekeeper(Limits(400, 300), now=0)
    warnings = []
    for now in range(400):
        if now == 250:
            clock.heard(now)
        assert clock.ending(now) is None
        if warning := clock.warning(now):
            warnings.append((now, warning))
    assert warnings == [
        (100, "You have 5 minutes left on this call."),
        (240, "Still there? Press a key within 1 minute to stay."),
        (280, "You have 2 minutes left on this call."),
        (340, "You have 1 minute left on this call."),
    ]


def test_news_interrupts_a_half_typed_line_which_then_carries_on():
    link, news = FakeLink(b"kil"), []

    def attend():
        if news:
            call.interrupt()
        return 3600

    def dialog():
        while (line := (yield Ask("> ", interruptible=True))) is None:
            yield Say(news.pop())
        yield Say(f"[{line}]")

    with Call(link, CALLER, Limits()) as call:
        link.on_seeing(b"kil", lambda: (news.append("A wolf howls."), call.wake()))
        link.on_seeing(b"howls.\r\n> kil", lambda: link.typed.put(b"l\r"))
        assert call.run(dialog(), attend) is None
    assert b"[kill]" in link.shown


def test_an_interrupt_is_remembered_and_attending_can_be_brought_forward():
    calls = []

    def attend():
        calls.append(call.interrupt())
        return 3600

    def dialog():
        yield Wait(0)
        assert (yield Ask("> ", interruptible=True)) is None
        call.attend_within(0.01)
        yield Wait(3600, interruptible=True)

    with Call(FakeLink(), CALLER, Limits()) as call:
        assert call.run(dialog(), attend) is None
    assert len(calls) == 2


def test_an_announcement_gets_out_while_the_game_thread_is_blocked():
    link = FakeLink()

    def dialog():
        yield Say("Before.")
        Thread(target=call.announce, args=["One moment."]).start()
        link.wait_for(b"Before.\r\nOne moment.")

    with Call(link, CALLER, Limits()) as call:
        assert call.run(dialog()) is None


def test_a_huge_paste_is_cut_short_with_one_notice():
    heard = []
    link = FakeLink(b"".join(b"line %d\r\n" % number for number in range(5000)), b"")
    play(link, parrot(heard))
    assert 0 < len(heard) <= MOST_LINES
    assert heard == [f"line {number}" for number in range(len(heard))]
    assert link.shown.count(b"too much") == 1


def test_lines_beyond_a_burst_are_paced():
    pace = Pace()
    for _ in range(BURST_LINES + LINES_A_SECOND):
        pace.count_line(now=100)
    assert pace.due == pytest.approx(101)


def test_paced_lines_all_arrive():
    heard, count = [], BURST_LINES + 5
    link = FakeLink(b"x\r" * count + b"end\r")
    link.on_seeing(b"said end", link.close)
    play(link, parrot(heard))
    assert heard == ["x"] * count + ["end"]


def test_the_display_follows_the_links_size():
    link = FakeLink(b"\r", b"")
    with Call(link, CALLER, Limits()) as call:
        assert (call.display.cols, call.display.rows) == (80, 24)
        link.size = (132, 37)
        call.run(ask("> "))
        assert (call.display.width, call.display.rows) == (131, 37)
