import json
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from os import environ
from random import Random
from urllib.request import ProxyHandler, build_opener

import pytest

from analysis.browser.server import app_for, server_for
from simulator.games import PACKAGES
from simulator.state.game_file import GameFile

PEOPLE = ["human", "human"]


class Tab:
    def __init__(self, app):
        self.client = app.test_client()
        self.view = self.client.get("/view").json

    def click(self, action, **more):
        asked = {"version": self.view["version"], "action": action, **more}
        self.view = self.client.post("/click", json=asked).json
        return self.view

    def answer_all(self, choice):
        while "question" in self.view:
            self.click("answer", answer=choice(self.view["question"]["possible"]))


def moves_in(file):
    return [entry.move for entry in GameFile(file).read().entries]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
    ],
)
def test_other_sites_and_host_names_are_refused(opened, file, headers):
    tab = Tab(app_for(opened(PEOPLE)))
    click = json.dumps({"version": tab.view["version"], "action": "play", "moves": ["headman"]})
    usual = {"Content-Type": "application/json"}
    assert tab.client.post("/click", data=click, headers=usual | headers).status_code >= 400
    for path in ("/", "/view", "/review") if "Content-Type" not in headers else ():
        assert tab.client.get(path, headers=headers).status_code in (400, 403)
    assert moves_in(file) == []
    tab.client.post("/click", data=click, headers=usual)
    assert moves_in(file) == ["headman"]


def test_it_listens_on_loopback_only(opened):
    with server_for(opened()) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_the_same_click_from_several_tabs_counts_once(opened, file):
    app = app_for(opened(PEOPLE))
    tabs = [Tab(app) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        views = list(pool.map(lambda tab: tab.click("play", moves=["headman"]), tabs))
    assert moves_in(file) == ["headman"]
    assert sum("moved on" in view["message"] for view in views) == 3


def test_a_bad_click_changes_nothing(opened, file):
    tab = Tab(app_for(opened(PEOPLE)))
    before = file.read_bytes()
    assert "not a legal move" in tab.click("play", moves=["headman", "fly"])["message"]
    assert "cannot be done" in tab.click("answer", answer=3)["message"]
    assert "not on offer" in tab.click("start", game="village", seats=["a.py:f"] * 2)["message"]
    assert "2 to 4" in tab.click("start", game="village", seats=["human"])["message"]
    assert tab.client.post("/click", json={"action": "fly"}).status_code == 400
    assert file.read_bytes() == before and len(list(file.parent.iterdir())) == 1


def test_a_card_is_priced_with_each_pair_of_dice(opened):
    tab = Tab(app_for(opened(PEOPLE)))
    moves = [each["move"] for each in tab.view["choices"] if "sanatory" in each["move"]]
    prices = {each["move"]: each["price"] for each in tab.click("ways", moves=moves)["ways"]}
    assert prices["sanatory church with 8; take white 2 and white 6"] == "3 time"
    assert prices["sanatory church with 6; take white 2 and white 3"] == "3 time, 1 coin"


def test_the_computers_turns_stay_in_sight_past_a_forced_turn(opened):
    tab = Tab(app_for(opened(["human", "heuristic"], "orleans")))
    tab.click("play", moves=["pass"])  # with no plan, the person has no action to choose
    while tab.view["is_thinking"]:
        tab.click("think")
    news = [turn["text"] for turn in tab.view["log"] if turn["is_new"] and turn["seat"] == 2]
    assert news[-1].startswith("Activates") and len(news) > 1 and tab.view["marks"]


def test_a_new_game_keeps_the_last_and_a_restart_goes_on(opened, file):
    tab = Tab(app_for(opened(PEOPLE)))
    tab.click("play", moves=["headman"])
    for kept in "game-1.toml", "game-2.toml":
        assert kept in tab.click("start", game="village", seats=["human", "random"])["message"]
    assert moves_in(file.with_name("game-1.toml")) == ["headman"]
    tab.click("play", moves=tab.view["choices"][0]["moves"])
    tab.click("strength", answer="heuristic")
    again = Tab(app_for(opened())).view
    assert again["layouts"] == tab.view["layouts"] and again["strengths"] == ["heuristic"]


def test_an_edit_of_the_file_voids_the_click_and_a_mistake_is_named(opened, file):
    tab = Tab(app_for(opened(PEOPLE)))
    text = file.read_text("utf-8")
    file.write_text(text.replace("moves = [", 'moves = ["fly",'), "utf-8")
    assert "move 1" in tab.click("play", moves=["headman"])["message"]
    file.write_text(text.replace("moves = [", 'moves = ["headman",'), "utf-8")
    assert "edited" in tab.click("play", moves=["headman"])["message"]
    assert moves_in(file) == ["headman"] and "dice" in tab.view["status"]


@pytest.mark.slow
@pytest.mark.parametrize("name", PACKAGES)
def test_a_real_table_is_recorded_and_undone_click_by_click(opened, file, name):
    tab, choice = Tab(app_for(opened(["human", "random"], name, True))), Random(1).choice
    first = tab.view["question"]
    tab.click("answer", answer=first["possible"][-1])
    assert tab.click("undo")["question"] == first and not file.exists()
    tab.answer_all(choice)
    while not any(entry.outcomes for entry in GameFile(file).read().entries):
        for _ in range(8):
            if tab.view["is_thinking"]:
                tab.click("think")
            else:
                tab.click("play", moves=choice(tab.view["choices"])["moves"])
            tab.answer_all(choice)
    assert GameFile(file).read().is_at_table
    for _ in range(len(moves_in(file)) * 2):
        tab.click("undo")
    assert set(moves_in(file)) <= {"draw 0"} and not tab.view["may_undo"]  # which is forced


def test_a_roll_that_the_file_lacks_is_asked_for(opened, file):
    Tab(app_for(opened(PEOPLE, is_at_table=True))).answer_all(min)
    file.write_text(
        re.sub(r"start\.\"black dice\".*|, \"black dice\" = \[.*?]", "", file.read_text("utf-8")),
        "utf-8",
    )
    tab = Tab(app_for(opened()))
    assert tab.view["question"]["name"] == "black dice"
    tab.answer_all(max)
    assert set(GameFile(file).read().start["black dice"]) == {6}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signal.")
def test_the_command_serves_until_it_is_stopped(spawn, file):
    process = spawn("play --browser --seats human,human", file, env=environ | {"BROWSER": "true"})
    address = next(found[0] for line in process.stderr if (found := re.search(r"http\S+", line)))
    assert json.load(build_opener(ProxyHandler({})).open(f"{address}view"))["choices"]
    process.send_signal(signal.SIGTERM)
    assert "--browser" in process.communicate()[1] and moves_in(file) == []
