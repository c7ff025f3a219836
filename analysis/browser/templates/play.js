const MAX_TIP_LINES = 6;
let view = {}; // the server's last answer
let picked = []; // the things clicked so far, towards one move
let isBusy = false;

async function send(click, waiting = "") {
  if (isBusy) return;
  document.body.ariaBusy = isBusy = true;
  if (waiting) $("status").textContent = waiting;
  $("panel").classList.toggle("is-slow", Boolean(waiting));
  const body = JSON.stringify({ version: view.version, ...click });
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const before = view;
  try {
    const response = await (click ? fetch("click", post) : fetch("view"));
    if (!response.ok) throw new Error(response.statusText);
    view = await response.json();
    if (click?.action === "think") view.message ||= before.message;
  } catch {
    const message = "villagesim does not answer. If it has stopped, run `villagesim play --browser` again.";
    view = { ...view, message, has_failed: true };
  }
  isBusy = false;
  $("panel").classList.remove("is-slow");
  show(view.version !== before.version || click?.action === "strength");
  if (view.is_thinking && !view.has_failed) return send({ action: "think" }, "The computer is thinking…");
  document.body.ariaBusy = false;
}

function show(isNewBoard) {
  $("tip").hidden = true;
  if (isNewBoard) lay(view.layouts?.[layout()] ?? "");
  if (isNewBoard || view.hints) picked = [];
  $("panel").hidden = !view.status && !view.message;
  $("panel").classList.toggle("is-alone", !view.layouts);
  if (!view.status) openStart();
  document.title = $("title").textContent = view.title ?? "A new game";
  const scores = view.scores && `Final score: ${view.scores.join(", ")}.`;
  $("status").textContent = [view.status, view.turn, scores].join(" ");
  $("message").textContent = view.message;
  $("file").textContent = view.file;
  $("hint").disabled = !view.choices?.length;
  $("undo").disabled = !view.may_undo;
  $("retry").hidden = !view.has_failed;
  $("end").hidden = !view.scores;
  $("computer").hidden = !view.strengths?.length;
  $("strength").value = view.strengths?.join();
  const log = view.log ?? [];
  $("news").replaceChildren(...log.filter((turn) => turn.is_new).reverse().map(told));
  $("log").replaceChildren(...log.filter((turn) => !turn.is_new).map(told));
  offer();
  if (isNewBoard || view.hints || view.ways) reveal();
}

// Scroll to the top of the list, and to something that can be clicked unless some of it is in sight.
function reveal() {
  $("panel").scrollTop = 0;
  const live = [...$("table").querySelectorAll(".live")];
  const floor = phone.matches ? $("panel").getBoundingClientRect().top : innerHeight;
  const isSeen = (box) => box.top >= 0 && box.bottom <= floor && box.left >= 0 && box.right <= innerWidth;
  if (!live.some((each) => isSeen(each.getBoundingClientRect()))) live[0]?.scrollIntoView({ block: "center", inline: "nearest" });
}

const told = ({ seat, text, note }) =>
  element("p", { className: `seat-${seat}` }, element("b", {}, `Seat ${seat} `), text, " ", element("i", {}, note));
const price = (choice) => (choice.price || "free") + (choice.has_ways && choice.price ? ", at the cheapest" : "");
const play = ({ moves }) => send({ action: "play", moves });

// A choice's targets that are still to be clicked, or null if it does not fit those that have been.
function missing(choice, clicked) {
  const left = [...choice.targets];
  const fits = clicked.every(({ dataset }) => left.includes(dataset.id) && left.splice(left.indexOf(dataset.id), 1));
  return fits ? left : null;
}

// The single moves that fit the clicks; or else those with their payment, as a card with its dice.
function fitting(clicked) {
  const [moves, ways] = [view.choices, view.ways].map((all) => (all ?? []).filter((each) => missing(each, clicked)));
  return { listed: moves.length ? moves : ways, all: clicked.length ? [...moves, ...ways] : moves };
}

// The clicks so far with one more. A cube also counts as a click on the space that it lies in.
function withClickOn(thing) {
  if (picked.includes(thing)) return picked;
  const both = [...picked, thing, thing.parentNode.closest("[data-id]")];
  return both.at(-1) && fitting(both).all.length ? both : both.slice(0, -1);
}

// List what can be chosen now, and make just that clickable on the board.
function offer() {
  const { listed, all } = fitting(picked);
  const wanted = new Set(all.flatMap((choice) => missing(choice, picked)));
  const live = things().filter((thing) => wanted.has(thing.dataset.id) && !picked.includes(thing));
  for (const thing of things()) {
    const isClickable = live.includes(thing) || picked.includes(thing);
    for (const [name, value] of [["tabindex", 0], ["role", "button"]]) {
      if (isClickable) thing.setAttribute(name, value);
      else thing.removeAttribute(name);
    }
  }
  mark("live", live);
  mark("played", named(view.marks ?? []));
  mark("picked", picked);
  const hints = (!picked.length && view.hints) || [];
  mark("better", named(hints[0]?.targets ?? []));
  $("cancel").hidden = !picked.length;
  $("new").hidden = $("news").hidden = picked.length > 0;
  // Answers such as "pass" come first, since nothing on the board stands for them.
  const choices = [...hints, ...listed.toSorted((a, b) => !b.targets.length - !a.targets.length)];
  const groups = Map.groupBy(choices, (choice) => choice.group);
  const parts = [...groups].flatMap(([name, own]) => [element("h2", {}, name), ...own.map(button)]);
  $("choices").replaceChildren(...(view.question ? asked(view.question) : parts));
  if (document.activeElement === document.body) $("status").focus({ preventScroll: true });
}

function button(choice) {
  const small = [price(choice), choice.note].filter(Boolean).map((text) => element("small", {}, text));
  const made = element("button", { className: "choice", onclick: () => play(choice) }, choice.move, ...small);
  made.onpointerenter = made.onfocus = () => mark("better", named(choice.targets));
  made.onpointerleave = made.onblur = () => mark("better", named(view.hints?.[0].targets ?? []));
  return made;
}

function asked({ name, possible, so_far }) {
  const buttons = possible.map((answer) => element("button", { onclick: () => send({ action: "answer", answer }) }, answer));
  return [
    element("h2", {}, `${name}: what came up?`),
    element("div", { className: "row" }, ...buttons),
    element("p", { className: "small" }, so_far.length ? `So far: ${so_far.join(", ")}` : "Click them one at a time."),
  ];
}

// A finger cannot hover, so its first tap only shows the price, and a second tap plays.
function pick(thing, hasSeenPrice) {
  if (isBusy) return;
  const isAgain = picked.includes(thing);
  if (thing) picked = withClickOn(thing);
  const { listed } = fitting(picked);
  const isNamed = listed.every((choice) => !missing(choice, picked).length);
  if (thing && listed.length === 1 && (isAgain ? isNamed || !hasSeenPrice : isNamed && hasSeenPrice)) return play(listed[0]);
  if (isAgain || !thing) [picked, view.ways] = [[], null];
  offer();
  if (!picked.length) return;
  if (isNamed && listed.length > 1 && !view.ways) send({ action: "ways", moves: listed.map((choice) => choice.move) });
  else reveal();
}

function tip({ target, clientX, clientY }) {
  const thing = target.closest("[tabindex]");
  $("tip").hidden = !thing;
  if (!thing) return;
  const lines = fitting(withClickOn(thing)).listed.map((choice) => `${choice.move}: ${price(choice)}`);
  if (lines.length > MAX_TIP_LINES) lines.splice(MAX_TIP_LINES - 1, Infinity, "Click to list them all");
  $("tip").textContent = lines.join("\n");
  const box = thing.getBoundingClientRect();
  $("tip").style.left = `${Math.max(0, Math.min(clientX ?? box.left, innerWidth - $("tip").offsetWidth - 20))}px`;
  const below = (clientY ?? box.bottom) + 20;
  $("tip").style.top = `${below + $("tip").offsetHeight < innerHeight ? below : below - $("tip").offsetHeight - 40}px`;
}

function openStart() {
  if ($("start").open) return;
  document.forms[0].game.value = view.game;
  $("keep").hidden = !view.status;
  $("start").showModal();
}

document.forms[0].onsubmit = ({ target }) => {
  const form = new FormData(target);
  const seats = form.getAll("seat").filter(Boolean);
  $("panel").hidden = false;
  send({ action: "start", game: form.get("game"), seats, is_at_table: form.has("table") }, "Setting up…");
};
$("start").oncancel = (event) => view.status || event.preventDefault();
$("keep").onclick = () => $("start").close();
$("new").onclick = openStart;
$("hint").onclick = () => send({ action: "hint" }, "Looking for the best turns…");
$("undo").onclick = () => send({ action: "undo" });
$("cancel").onclick = () => pick(null);
$("retry").onclick = () => send();
$("strength").onchange = () => send({ action: "strength", answer: $("strength").value });
$("review").onclick = () => ($("message").textContent = "Thinking about every turn. That takes about half a minute.");
$("table").onclick = (event) => pick(event.target.closest("[tabindex]"), event.pointerType !== "touch" && !phone.matches);
$("table").onpointermove = tip;
$("table").addEventListener("focusin", (event) => event.target.matches(":focus-visible") && tip(event));
$("table").onpointerleave = () => ($("tip").hidden = true);
phone.onchange = () => show(true);

// The second half of a double click must not land on the next position. Two equal dice may be entered so.
let firstClickedOn;
addEventListener("click", (event) => {
  const shown = view.question ? view.status + view.question.name : view.version;
  if (event.detail <= 1) firstClickedOn = shown;
  else if (shown !== firstClickedOn) event.stopPropagation();
}, { capture: true });
addEventListener("keydown", (event) => {
  if (event.key === "Escape") pick(null);
  if (event.key !== "Enter" && event.key !== " ") return;
  const thing = event.target.closest("#table [tabindex]");
  if (thing || event.repeat) event.preventDefault();
  if (thing && !event.repeat) pick(thing, !phone.matches);
});
// Another tab or an editor may have changed the game meanwhile.
addEventListener("visibilitychange", () => document.hidden || send());
send();
