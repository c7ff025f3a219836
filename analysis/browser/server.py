"""Serves one game to this computer's browser, and to nobody else."""

import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from typing import Any

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from analysis.browser.browser_game import BrowserGame, Click
from analysis.browser.view import STRENGTHS
from analysis.report.pages import render
from simulator.errors import InputError
from simulator.games import PACKAGES, find_game

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 20_000
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, *_: Any, **__: Any) -> None:
        """The terminal is kept for progress and errors."""


def serve(game: BrowserGame, tell: Callable[[str], None]) -> None:
    """Open the page, and serve it until Ctrl-C. `tell` is given its address."""
    server = server_for(game)
    tell(address := f"http://{LOOPBACK}:{server.port}/")
    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
    raise KeyboardInterrupt  # the server has swallowed it


def server_for(game: BrowserGame) -> BaseWSGIServer:
    """On a free port. It needs threads, since browsers open connections that they leave idle."""
    return make_server(LOOPBACK, 0, app_for(game), threaded=True, request_handler=_QuietHandler)


def app_for(game: BrowserGame) -> Flask:
    app = Flask(__name__, static_folder=None)
    # Checking the host name stops a site that points its own name at this computer.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    in_turn = ThreadPoolExecutor(1).submit  # clicks are carried out one at a time

    @app.before_request
    def refuse_other_sites() -> None:
        own, sent = f"http://{request.host}", request.headers
        is_foreign = sent.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if is_foreign or sent.get("Origin", own) != own:
            abort(403, "Only the game's own page may ask. Paste its address into the address bar.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(ValidationError)
    def refuse(error: Exception) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    @app.get("/")
    def page() -> bytes:
        games = [find_game(name) for name in PACKAGES]
        return render("play.html.jinja", "analysis.browser", games=games, strengths=STRENGTHS)

    @app.get("/view")
    def view() -> dict[str, Any]:
        return in_turn(game.answer).result()

    @app.post("/click")
    def click() -> dict[str, Any]:
        return in_turn(game.answer, Click.model_validate(request.json)).result()

    @app.get("/review")
    def review() -> bytes:
        return in_turn(game.review).result()

    return app
