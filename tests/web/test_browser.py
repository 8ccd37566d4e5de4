"""The page in Chromium. With AXEFANG_SHOTS naming a folder, it keeps a picture of each screen."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from axefang.game.core.placement import place
from axefang.game.model.prototypes import Answer, Special
from axefang.game.model.room import Room, realm
from axefang.game.rooms.respawn import create_mob
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD, PATIENCE, eventually, pell

pytestmark = pytest.mark.browser

# A phone 360 wide has about this much height left while its keyboard is up.
PHONE = {"viewport": {"width": 360, "height": 360}, "is_mobile": True, "has_touch": True}
PHONE |= {"device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SIZES = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
FLAGS = ["background-networking", "component-update", "sync", "quic"]
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>&amp"
IN_SIGHT = """selector => [...document.querySelectorAll(selector)].pop().getBoundingClientRect().top
    < document.getElementById('dock').getBoundingClientRect().top"""

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


class Window:
    def __init__(self, page, is_phone):
        self.page, self.is_phone, self.faults, self.addresses = page, is_phone, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda it: "Policy" in it.text and self.faults.append(it.text))
        page.on("request", lambda request: self.addresses.append(request.url))

    def press(self, selector):
        target = self.page.locator(selector).last
        target.tap() if self.is_phone else target.click()

    def type(self, line):
        if self.is_phone:
            self.press("#line")
        self.page.keyboard.type(line)
        self.page.keyboard.press("Enter")

    def sees(self, words, where="#log"):
        self.page.locator(where).filter(has_text=words).last.wait_for()

    def answer(self, prompt, line):
        self.sees(prompt, "#prompt")
        self.type(line)

    def log_in(self, name):
        self.answer("Name", name)
        self.answer("Password", PASSWORD)
        self.sees("Command", "#prompt")
        return self

    def shot(self, name, keyboard=True):
        """Nothing on any screen may be wider than the window."""
        if self.is_phone and not keyboard:
            self.page.set_viewport_size({"width": 360, "height": 640})
            self.shot(f"{name}-tall")
            self.page.set_viewport_size(PHONE["viewport"])
        parts = "[document.documentElement, ...document.querySelectorAll('#scroll, #dock, header')]"
        assert self.page.evaluate(f"{parts}.every(it => it.scrollWidth <= it.clientWidth)"), name
        if folder := os.environ.get("AXEFANG_SHOTS"):
            self.page.wait_for_timeout(250)
            size = "phone" if self.is_phone else "desktop"
            self.page.screenshot(path=Path(folder, f"{size}-{name}.png"))


@pytest.fixture(scope="module")
def browser(tool):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-{each}" for each in FLAGS]
        yield playwright.chromium.launch(executable_path=tool("chromium"), args=flags)


@pytest.fixture
def visit(browser, site):
    windows = []

    def open_page(size, url=site.url, **options):
        page = browser.new_context(**size, **options).new_page()
        windows.append((Window(page, size is PHONE), url))
        page.goto(url)
        return windows[-1][0]

    yield open_page
    for window, url in windows:
        window.page.context.close()
        assert window.faults == []
        assert all(each.startswith(url) for each in window.addresses)


def put(board, name, where):
    with opened(board.game) as hub, hub.transaction():
        place(realm().player(name), Room.at(where(hub.library)))


def follow_guide(window):
    """Do whatever the guide last said, until the banner for level 2."""
    page, deadline = window.page, time.monotonic() + 2 * PATIENCE
    latest = """isPhone => {
        const advice = [...document.querySelectorAll('#log .advice')]
            .findLast(it => it.textContent.startsWith('Guide'));
        const button = advice.querySelector('button:enabled');
        if (!button || advice.dataset.done) return '';
        button.id = 'advice' + performance.now().toFixed();
        button.onclick = () => (advice.dataset.done = 'yes'); // A tap misses if the text moves.
        if (!isPhone) advice.dataset.done = 'yes';
        return [button.id, button.textContent];
    }"""
    shown = set()
    while not page.locator(".level").count():
        assert time.monotonic() < deadline, page.locator("#log").inner_text()[-2000:]
        if page.locator("#foe").is_visible() and "fight" not in shown:
            shown.add("fight")
            window.shot("fight")
        if not (advice := page.evaluate(latest, window.is_phone)):
            page.wait_for_timeout(30)
        elif window.is_phone:
            page.locator(f"#{advice[0]}").tap(force=True)
        else:
            window.type(advice[1])


@SIZES
def test_a_newcomer_reaches_level_2_and_meets_a_caller_from_a_bbs(board, visit, size):
    """At phone size nothing is typed but the name and the password."""
    board.settings(round_seconds=0.2)
    board.add("Bob")
    bob = board.pipes(1).log_in("Bob")
    window = visit(size)
    window.sees("1 playing", "#playing")
    assert "Bob" in window.page.locator("#lobby").text_content()
    window.shot("title", keyboard=False)
    window.answer("Name", "Ann")
    for prompt, key, label in [("Nobody", "y", "Yes"), ("Race", "", "usual"), ("Male", "f", "Fem")]:
        window.sees(prompt, "#prompt")
        window.shot(prompt.lower())
        window.press(f"#choices button:has-text('{label}')") if size is PHONE else window.type(key)
    window.sees("Choose a password", "#prompt")
    assert window.page.locator("#line").get_attribute("type") == "password"
    window.type(PASSWORD)
    window.answer("again", PASSWORD)
    window.sees("Bob", ".scene button.thing")
    window.shot("square", keyboard=False)
    eventually(lambda: window.page.evaluate(IN_SIGHT, ".advice"))
    bob.do(f"say {MARKUP}", "You say")
    window.sees(MARKUP)
    assert window.page.locator("#log img").count() == 0
    follow_guide(window)
    window.shot("level")
    assert PASSWORD not in window.page.content()
    bob.do("who", "Ann")
    window.sees("level 2", "body")


def test_a_calls_news_and_the_guide_can_be_tapped_also_after_a_reload(board, visit):
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    ann.do("talk beadle", "Guide")
    ann.quit()
    window = visit(PHONE).log_in("Ann")
    window.press(".sheet button:text-is('quests')")
    window.sees("> quests", ".echo")
    window.press("#usual button:text-is('guide')")
    window.sees("> guide", ".echo")
    window.page.reload()
    window.press(".scene ~ .scene ~ .advice button:enabled")
    window.sees("> east", ".echo")


@SIZES
def test_things_shop_lines_and_sheets(board, site, visit, size):
    board.add("Ann", level=10)
    window = visit(size).log_in("Ann")
    with opened(board.game) as hub, hub.transaction():
        realm().player("Ann").gold = 500
    put(board, "Ann", lambda library: "tooth:store")
    window.press("#usual button:text-is('look')")
    window.sees("storekeeper", ".scene")
    window.press(".scene .mob button:enabled")
    window.shot("offer")
    window.press("#offer button:text-is('list')")
    window.sees("sells", ".sheet")
    window.shot("shop")
    window.press("tr:has(button:text-is('buy 1')) .item")
    window.sees("> buy 1", ".echo")
    assert eventually(lambda: site.peek("Ann", lambda ann: ann.gold < 500))
    for command in ("inventory", "equipment", "score", "quests", "map", "who", "help"):
        window.press(f"#usual button:text-is('{command}')")
        window.sees(f"> {command}", ".echo")
        window.shot(command)
    window.press("#log button:text-is('help newbie')")
    window.sees("> help newbie", ".echo")
    window.press("#ways button:enabled")
    window.page.locator("td button:text-is('buy 1'):disabled").wait_for()
    if size is PHONE:
        window.press("#fold")
        window.sees("level 10 warrior", "#self")
        window.shot("side", keyboard=False)
        window.press("#fold")
    window.type("skills")
    window.sees("Skills", ".sheet")
    window.shot("skills")
    window.page.keyboard.press("ArrowUp")
    assert window.page.locator("#line").input_value() == "skills"
    window.press("#usual button:text-is('quit')")
    window.sees("Call again", "#again")
    window.shot("ended")


@SIZES
def test_wanderer_and_an_editor(board, site, visit, size):
    board.add("Zed", level=25)
    window = visit(size).log_in("Zed")
    page = window.page
    put(board, "Zed", lambda library: library.landmarks.vaults)
    window.type("wander")
    picture = "document.querySelector('#board canvas').toDataURL()"
    page.locator("#board canvas").wait_for()
    window.shot("wanderer", keyboard=False)

    def swipe():
        page.mouse.move(150, 120)
        page.mouse.down()
        page.mouse.move(220, 120)
        page.mouse.up()

    undo = lambda: window.press("[data-key=u]")  # noqa: E731
    for move in (swipe, undo, lambda: page.keyboard.press("ArrowRight"), undo):
        before = page.evaluate(picture)
        move()
        eventually(lambda before=before: page.evaluate(picture) != before)
    window.press("[data-key=q]")
    window.sees("climb out")
    window.type("buildmob new")
    window.sees("Choice", "#prompt")
    window.shot("editor", keyboard=False)
    window.press("#choices button:text-matches('name', 'i') >> nth=0")
    window.answer(re.compile("name", re.I), "a <b>bold</b> rat")
    window.sees("a <b>bold</b> rat", "p.fixed")
    window.press("#choices button:has-text('Abort')")
    window.sees("Nothing is saved")


def test_a_long_list_stays_put_and_the_tale_is_played_by_taps(board, visit):
    board.settings(rules="modern")
    board.add("Ann", level=10)
    board.add("Bob")
    bob, window = board.pipes(1).log_in("Bob"), visit(PHONE).log_in("Ann")
    window.type("ladder")
    window.sees("The ladder", "#log .sheet")
    window.shot("ladder")
    bob.do("say over here", "You say")
    window.sees("over here")
    window.page.wait_for_timeout(200)
    assert window.page.locator("#log .sheet h2").last.bounding_box()["y"] > 0
    window.press("tr.tappable")
    window.sees("finger", "#offer")
    window.type("tale")
    window.press("#choices button:has-text('Yes')")
    window.sees("swig", "#usual")
    assert window.page.locator("#ways").is_hidden()
    window.press("p.tappable > span")
    window.press("p.tappable:has(button:text-is('1')) > span")
    window.sees("> 1", ".echo")
    window.shot("tale")
    window.press("#usual button:text-is('yield')")
    window.sees("inventory", "#usual")


def test_a_long_list_stays_put_when_a_remark_comes_before_it_is_drawn(board, visit):
    board.add("Ann")
    window = visit(PHONE).log_in("Ann")
    top = window.page.evaluate("""async () => {
        const [log, { make }] = await Promise.all([import('./log.js'), import('./dom.js')]);
        const list = make('div', 'sheet', ...Array.from({ length: 40 }, () => make('p', '', 'a')));
        log.add(list);
        await null; // Its message is over, and no frame has been drawn.
        log.add(make('p', '', 'A remark.'));
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        return list.getBoundingClientRect().top;
    }""")
    assert top > 0


def test_a_tap_answers_an_announced_move(board, visit):
    board.settings(round_seconds=0.5)
    board.add("Ann", level=20)
    window = visit(PHONE).log_in("Ann")
    slam = Special(answer=Answer.BRACE, warning="{actor} leans, with its whole weight.")
    with opened(board.game) as hub, hub.transaction():
        brute = replace(pell(60_000), level=20, specials=(slam,))
        create_mob(brute, realm().player("Ann").room)
    window.type("kill pell")
    window.sees("brace", "#answers")
    window.shot("warned")
    window.press("#answers button:has-text('brace')")
    window.sees("> brace", ".echo")


def test_a_stray_digit_does_not_jam_the_next_answer(board, visit):
    board.settings(rules="modern")
    board.add("Ann", level=10)
    window = visit(DESKTOP).log_in("Ann")
    window.type("tale")
    window.press("#choices button:has-text('Yes')")
    window.sees("swig", "#usual")
    window.sees("Command", "#prompt")
    window.page.locator("#line").fill("3")
    window.page.keyboard.press("1")
    window.sees("> 1", ".echo")
    assert window.page.locator("#line").input_value() == ""


def test_a_screen_reader_gets_a_log_labels_and_no_art(board, visit):
    board.add("Ann")
    window = visit(DESKTOP)
    window.sees("Name", "#prompt")
    tree = window.page.locator("body").aria_snapshot()
    assert "- log" in tree and 'textbox "Name:"' in tree and not re.search("[█▀▄]|- img", tree)
    window.log_in("Ann").sees("look", "#usual")
    tree = window.page.locator("body").aria_snapshot()
    assert 'meter "Hit points"' in tree and 'button "north"' in tree
    assert not re.search(r"- (button|textbox|meter)(:|$)", tree, re.M)
    window.page.keyboard.press("Shift+Tab")
    window.page.keyboard.press("Shift+Tab")
    window.page.keyboard.press("Enter")
    window.sees("> help", ".echo")


def test_behind_nginx_a_call_outlasts_a_broken_connection_and_a_reload(
    board, site, visit, tool, tmp_path
):
    """With the manual's own lines, under a path and HTTPS."""
    manual = (Path(__file__).parents[2] / "docs/serving.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("2380", str(site.port))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run([tool("openssl"), *request.split()], cwd=tmp_path, check=True)
    board.settings(web_proxies=["127.0.0.1"])
    board.add("Ann")
    proxies = []

    def start_proxy():
        proxies.append(subprocess.Popen([tool("nginx"), "-p", tmp_path, "-c", "nginx.conf"]))
        eventually((tmp_path / "nginx.pid").exists)

    try:
        start_proxy()
        window = visit(PHONE, f"https://127.0.0.1:{port}/axe/", ignore_https_errors=True)
        window.log_in("Ann").type("say before")
        window.sees("You say")
        proxies[0].kill()
        window.sees("Calling again", "#notice")
        window.shot("away")
        start_proxy()
        window.page.locator("#notice:empty").wait_for(state="attached")
        window.type("say between")
        window.sees("You say, 'between")
        window.page.reload()
        window.sees("Command", "#prompt")
        window.type("say after")
        window.sees("You say, 'after")
        assert window.page.locator("#log").inner_text().count("You say, 'before") == 1
        assert board.log.count("takes a call") == 1
    finally:
        for proxy in proxies:
            proxy.kill()
            proxy.wait()
