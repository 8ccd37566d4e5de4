"""Size, slow lines and keys, through the real loop."""

from axefang.call import Call, Limits
from axefang.call.speed import Speed
from axefang.door import Caller
from axefang.term.dialog import Ask, Draw, Key
from tests.call.test_call import FakeLink

ART = b"".join(b"row %d %s\n" % (number, b"#" * 60) for number in range(200))


def answers(call, *steps):
    heard = []

    def dialog():
        for step in steps:
            heard.append((yield step))

    call.run(dialog())
    return heard


def test_a_late_size_report_is_taken_and_an_unasked_one_is_not():
    link = FakeLink()
    link.on_seeing(b"> ", lambda: link.typed.put(b"a\x1b[37;132Rb\r"))
    link.on_seeing(b"? ", lambda: link.typed.put(b"\x1b[30;50R\r"))
    with Call(link, Caller("Ann"), Limits()) as call:
        call.ask_size()
        assert answers(call, Ask("> "), Ask("? ")) == ["ab", ""]
        assert (call.display.cols, call.display.height) == (132, 37)


def test_a_key_skips_art_on_a_modem_and_is_kept():
    link = FakeLink()
    link.on_seeing(b"row 1 ", lambda: link.typed.put(b"Ann\r"))
    with Call(link, Caller("Ann", baud=2400), Limits()) as call:
        assert answers(call, Draw(ART), Ask("Name: ")) == [None, "Ann"]
    assert b"row 199" not in link.shown


def test_a_fast_line_gets_art_whole():
    link = FakeLink(b"Ann\r")
    with Call(link, Caller("Ann", baud=38400), Limits()) as call:
        answers(call, Draw(ART), Ask("Name: "))
    assert b"row 199" in link.writes[0]


def test_an_answer_too_quick_for_the_claimed_speed_ends_the_pacing():
    for delay, is_slow in ((0.01, False), (0.2, True)):
        speed = Speed(2400)
        speed.count(16, now=100)
        speed.asked()
        speed.answered(100 + delay)
        assert speed.is_slow is is_slow


def test_waiting_for_a_key_can_run_out_or_be_interrupted():
    with Call(FakeLink(), Caller("Ann"), Limits()) as call:
        call.interrupt()
        assert answers(call, Key(patience=0.01), Key(interruptible=True)) == [None, None]
