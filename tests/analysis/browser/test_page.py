"""The page, in a real browser."""

from threading import Thread

import pytest

import analysis
from analysis.browser.server import server_for
from simulator import find_game, load_edition
from simulator.games import DEFAULT_GAME, PACKAGES
from simulator.state.game import Game
from simulator.state.game_file import GameFile

pytestmark = pytest.mark.slow

PEOPLE = ["human", "human"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# Clicks within the page, which is many times as fast: on the board where it can, else in the list.
PLAY_TO_THE_END = """async () => {
  let onBoard = 0, luck = 1;
  const any = (all) => all[(luck = (luck * 48271) % 2147483647) % all.length];
  while (document.getElementById("end").hidden) {
    if (document.body.ariaBusy === "true") {
      await new Promise((go) => setTimeout(go, 10));
      continue;
    }
    const fault = document.getElementById("message").textContent;
    if (fault) throw new Error(fault);
    const live = document.querySelectorAll("#table .live");
    onBoard += live.length > 0;
    const clicked = live.length ? any(live).parentNode : any(document.querySelectorAll(".choice"));
    clicked.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
  return onBoard;
}"""


@pytest.fixture
def visit(browser):
    """Opens a game or a file. The page may raise no error, and ask for nothing from elsewhere."""
    faults, ends = [], []

    def open_page(source, **options):
        if isinstance(source, str):
            address = source
        else:
            server = server_for(source)
            Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            ends.append(server.shutdown)
            address = f"http://127.0.0.1:{server.port}/"
        page = browser.new_page(**{"viewport": {"width": 1400, "height": 900}} | options)
        page.set_default_timeout(300_000)  # a first move may compile
        ends.append(page.close)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        page.goto(address)
        page.wait_for_selector("#table svg, dialog[open]")
        return page

    yield open_page
    for end in reversed(ends):
        end()
    assert not faults


def settled(page):
    page.wait_for_selector("body[aria-busy=false]", state="attached")
    return page


def thing(page, id):
    return settled(page).locator(f"[data-id='{id}'][role=button]").first


def moves_in(file):
    return [entry.move for entry in GameFile(file).read().entries]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    "name", [n if n == DEFAULT_GAME else pytest.param(n, marks=pytest.mark.long) for n in PACKAGES]
)
def test_a_game_from_the_start_page_to_the_score(visit, opened, file, name):
    page = visit(opened(), viewport={"width": 820, "height": 200})  # little to paint
    page.get_by_label(find_game(name).title, exact=True).check()
    page.get_by_label("Seat 2").select_option("random")
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector(".choice")
    assert page.evaluate(PLAY_TO_THE_END) > 20
    state = GameFile(file).read().state
    assert state.is_over and state.edition.game.name == name
    assert "Final score: {}, {}.".format(*state.scores()) in page.inner_text("#status")
    assert page.get_by_role("link", name="Review the game").is_visible()
    page.set_viewport_size(PHONE["viewport"])
    page.wait_for_selector("#table > footer")
    assert fits(page)


def test_a_card_and_its_dice_then_the_answer_a_hint_and_undo(visit, opened, file, monkeypatch):
    monkeypatch.setattr("analysis.defaults.ANALYSE_SECONDS", 0.05)
    page = visit(opened(["human", "random"]))
    assert thing(page, "die-white-2").count() == 0
    thing(page, "church-sanatory").hover()
    assert "sanatory church with 8: 3 time" in page.inner_text("#tip")
    for id in "church-sanatory", "die-white-2", "die-white-6":
        thing(page, id).click()
    assert "Seat 2 Takes" in settled(page).inner_text("#news")
    assert page.locator(".mark.played").count() > 0
    assert moves_in(file)[:2] == ["sanatory church with 8", "take white 2 and white 6"]
    page.get_by_role("button", name="Undo").click()
    settled(page).get_by_role("button", name="Hint").click()
    assert moves_in(file) == []
    best = page.locator(".choice", has_text="Wins").first
    turn = best.inner_text().splitlines()[0].split("; ")
    assert page.locator(".mark.better").count() > 0
    best.click()
    assert settled(page) and moves_in(file)[: len(turn)] == turn


def test_a_slow_double_click_makes_one_move(visit, opened, file):
    page = visit(opened(PEOPLE))
    page.locator(".choice", has_text="headman").hover()
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page)
    assert moves_in(file) == ["headman"]


def test_the_keyboard_and_a_finger_both_see_the_price_first(visit, opened, file):
    page = visit(game := opened(PEOPLE))
    while page.evaluate("document.activeElement.dataset.id") != "seat-1-headman":
        page.keyboard.press("Tab")
    assert "headman: 1 time" in page.inner_text("#tip")
    page.keyboard.press("Enter")
    assert settled(page) and moves_in(file) == ["headman"]
    phone = visit(game, **PHONE)
    for id in "die-white-2", "die-white-6":
        thing(phone, id).tap()
    assert "1 time" in phone.inner_text(".choice") and len(moves_in(file)) == 1 and fits(phone)
    phone.locator(".choice").tap()
    assert settled(phone) and moves_in(file)[1] == "take white 2 and white 6"


def test_a_real_tables_dice_are_clicked(visit, opened, file):
    page = visit(opened())
    page.get_by_label("real table").check()
    page.get_by_role("button", name="Start").click()
    while not settled(page).locator(".choice").count():
        page.locator("#choices button").last.dispatch_event("click")
    assert set(GameFile(file).read().start["white dice"]) == {6}


def test_a_note_stays_text_and_the_review_is_served(visit, opened, file, monkeypatch):
    monkeypatch.setattr("analysis.defaults.REVIEW_SECONDS", 0.05)
    game, note = Game.new(load_edition(find_game()), PEOPLE, 5), "<img src=x></script>"
    game.play("headman", note=note)
    GameFile(file).save(game)
    page = visit(opened())
    assert note in page.text_content("#log") and page.locator("img").count() == 0
    page.locator("#review").dispatch_event("click")
    assert page.locator("#step", has_text="Played headman").inner_text()


def test_the_review_steps_through_the_game_offline(visit, file, general_players):
    edition = load_edition(find_game(), settings=["church.travel.prestige=60"])
    game = Game.new(edition, ["human", "<img src=x></script>"], 1)
    while game.state.position.round < 3:  # nobody takes the prize
        game.play(game.state.legal_moves()[0])
    GameFile(file).save(game)
    found = analysis.review(file, out=(out := file.with_name("review.html")), seconds=1, seed=1)
    page, worst = visit(out.as_uri(), offline=True, **PHONE), found.mistakes[0]
    assert f"Turn {worst.number}," in page.text_content("#step") and fits(page)
    assert page.locator("[data-id=church-travel] > .better").count() == 1
    board, curve = page.inner_html("#table"), page.locator("#curve")
    curve.click(position={"x": curve.bounding_box()["width"] - 3, "y": 20})
    assert f"Turn {len(found.turns)}," in page.text_content("#step")
    page.get_by_role("slider").press("ArrowRight")
    assert "last position" in page.text_content("#step") and page.inner_html("#table") != board
    assert page.locator("img").count() == 0 and out.stat().st_size < 100_000
