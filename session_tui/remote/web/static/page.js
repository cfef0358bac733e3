// The host renders every part of the page. This keeps the socket, puts the parts in place, and sends taps.

import { $, all, inTab, onDevice, parsed } from "/browser.js";
import * as form from "/form.js";

const PING_MS = 5000; // How often the link is tested, and how long an answer may take.
const JOIN_MS = 12000;
const LONGEST_RETRY_MS = 5000;
const REACTION_MS = 500; // A tap this soon after a button came or went was meant for what was there before.
const RESULT_MS = 7000;
const MAX_LOG_ROWS = 300;
const MAX_LATEST_ROWS = 20;
const MAX_MESSAGE_BYTES = 65000;
const OFFLINE = "You are offline, so that was not sent.";

const pageId = crypto.getRandomValues(new Uint32Array(3)).join("-");

let secret = ""; // That of a link which this tab opened. Without one, the host goes by its cookie.
let socket = null, isJoined = false, retryMs = 250, linkTimer = 0;
let look = inTab("look") ?? { tab: "play", title: "" }, shownTurn = "", alerts = new Set(), parts = new Map();
let taps = 0, pending = null, answeredAt = -Infinity, dockMovedAt = -Infinity, resultTimer = 0;

// The link

function post(message) {
  const text = JSON.stringify(message), fits = new Blob([text]).size <= MAX_MESSAGE_BYTES;
  if (!fits) tell("That is too long to send from here.");
  else if (isJoined) socket.send(text);
  return fits;
}

const cookie = (method) => fetch("/table", { method, headers: { "X-Link": secret }, referrerPolicy: "same-origin", keepalive: true });

function after(ms, step) {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(step, ms);
}

function hangUp() {
  clearTimeout(linkTimer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  isJoined = false;
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/table`);
  socket.onopen = () => socket.send(JSON.stringify({ kind: "hello", secret, page: pageId, ...look }));
  socket.onclose = () => lose();
  socket.onmessage = (event) => {
    after(PING_MS, testLink);
    receive(JSON.parse(event.data));
  };
  after(JOIN_MS, lose);
}

function testLink() {
  post({ kind: "ping" });
  after(PING_MS, lose);
}

function lose(why = $("offline").textContent || "Offline. Trying again…") {
  hangUp();
  document.body.classList.add("offline");
  if ($("door").hidden) $("offline").textContent = why;
  else $("door-text").textContent = "The table does not answer. Is the GM hosting, and are you on their network?";
  after(retryMs, connect);
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

function wake() {
  if (document.hidden || !$("rejoin").hidden) return;
  if (isJoined) testLink();
  else if (!socket) connect();
}

function showDoor(text, mayRejoin) {
  hangUp();
  settle();
  form.close();
  for (const told of all("#frame, #offline, #result, .unseen, [data-filled], dialog h2:not(#settings-title)")) told.replaceChildren();
  $("manuscript").value = $("words").value = "";
  parts.clear();
  document.title = "session-tui";
  $("door-text").textContent = text;
  $("door").hidden = false;
  $("rejoin").hidden = !mayRejoin;
}

function openLink() {
  if (location.hash.length > 1) {
    secret = location.hash.slice(1).match(/[A-Za-z0-9]*/)[0].slice(0, 64);
    history.replaceState(null, "", location.pathname); // Out of sight, and out of bookmarks.
  } else secret ||= inTab("link") ?? "";
  showDoor("Finding the table…");
  connect();
}

// What the host sends

function receive(message) {
  if (message.is_broken) {
    if (secret === inTab("link")) inTab("link", null);
    secret = "";
  }
  if (message.goodbye) return message.comes_back ? lose(message.goodbye) : showDoor(message.goodbye, true);
  const isOwn = "tap" in message;
  const wasAtEnd = isAtEnd();
  for (const [id, html] of Object.entries(message.parts ?? {})) {
    if (parts.get(id) !== html) fill(id, html, isOwn); // After a drop every part comes again, and most are as they were.
    parts.set(id, html);
  }
  shownTurn = message.turn ?? shownTurn;
  if (message.joined) join(message.last_tap);
  if ("log" in message) $("log").innerHTML = message.log;
  if (message.lines) addRows(message.lines, !("log" in message), isOwn);
  if ("log" in message || message.lines) tidyLog();
  if (message.parts) announceAlerts();
  if (look.tab === "log" && (wasAtEnd || isOwn || message.joined)) scrollToEnd();
  if (isOwn) answer(message);
  else if ("asked" in message) form.receive(message);
  else if (message.parts && form.isOpen()) form.refresh();
}

function join(lastTap) {
  isJoined = true;
  retryMs = 250;
  document.body.classList.remove("offline");
  $("offline").textContent = "";
  $("door").hidden = true;
  document.title = $("banner").querySelector("h1").firstChild.textContent;
  showTab($("frame").querySelector(`[data-tab="${look.tab}"]`) ? look.tab : "play");
  if (secret) inTab("link", secret);
  cookie("POST").catch(() => {}); // If the signal has just dropped, the next joining does it.
  form.sit($("banner").querySelector("h1").dataset.seat);
  // A tap is never sent again. The host says which was the last that it ran.
  if (pending && lastTap?.tap === pending.number) answer(lastTap);
  else if (pending) {
    tell(lastTap ? "Your last tap did not arrive, so nothing was done." : "Your last tap may not have arrived. See the log.");
    settle();
  }
}

// The focus and open items outlast a change, so that nobody loses their place.
function fill(id, html, isOwn) {
  const part = $(id);
  const nameOf = (element) => JSON.stringify({ ...element.dataset });
  const controls = () => all("button, summary, a", part).map(nameOf).join();
  const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
  const opened = all("details[open]", part).map(nameOf);
  const before = controls();
  part.innerHTML = html;
  for (const details of all("details", part)) details.open = opened.includes(nameOf(details));
  if (focused) all("button, summary, a", part).find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
  if (!isOwn && part.closest("#dock") && controls() !== before) dockMovedAt = performance.now();
}

function speak(id, text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  $(id).append(line);
  setTimeout(() => line.remove(), RESULT_MS);
}

const gistOf = (row) => row.querySelector("p");

function addRows(html, isNew, isOwn) {
  const rows = [...parsed(html).children];
  if (isNew) $("log").append(...rows);
  if (!isOwn) for (const row of rows.slice(-5)) speak("spoken", gistOf(row).textContent);
}

function tidyLog() {
  const rows = [...$("log").children];
  for (const row of rows.splice(0, Math.max(0, rows.length - MAX_LOG_ROWS))) row.remove();
  rows.forEach((row, place) => row.classList.toggle("dated", row.dataset.when !== rows[place - 1]?.dataset.when));
  $("latest").replaceChildren(...rows.slice(-MAX_LATEST_ROWS).map((row) => gistOf(row).cloneNode(true)));
}

function announceAlerts() {
  const now = all("[data-alert]");
  for (const alert of now.filter((each) => !alerts.has(each.dataset.alert))) {
    speak("urgent", alert.querySelector("h2").textContent);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  alerts = new Set(now.map((each) => each.dataset.alert));
}

// Taps

function showResult(html, isOk) {
  const place = form.trouble() ?? $("result");
  place.innerHTML = html;
  if (place !== $("result")) return;
  speak(isOk ? "spoken" : "urgent", (place.querySelector(".lines") ?? place).textContent);
  clearTimeout(resultTimer);
  resultTimer = setTimeout(() => place.replaceChildren(), RESULT_MS * (isOk ? 1 : 2));
}

function tell(text) {
  showResult(Object.assign(document.createElement("p"), { className: "warn", textContent: text }).outerHTML, false);
}

function settle() {
  pending = null;
  document.body.classList.remove("busy");
}

function tap(message, { title = "", turn = null } = {}) {
  if (!isJoined) return tell(OFFLINE);
  if (pending || !post({ ...message, number: taps + 1, turn })) return;
  pending = { number: ++taps, title, turn, wish: message.wish, isOfDialog: !message.wish || "cost" in message };
  document.body.classList.add("busy");
}

function answer(message) {
  if (message.tap !== pending?.number) return;
  const { title, turn, wish, isOfDialog } = pending;
  settle();
  answeredAt = performance.now();
  if ("form" in message) {
    return isOfDialog ? form.draw(message) : form.fill(wish, turn);
  }
  if (message.ok) form.close(isOfDialog);
  showResult(message.reply, message.ok);
  if (message.reading) {
    $("reader-title").textContent = title;
    $("reading").innerHTML = message.reading;
    $("reader").showModal();
    $("reading").scrollTo(0, 0);
  }
}

function press(button, event, turn) {
  const now = performance.now(), wish = JSON.parse(button.dataset.do);
  // The second half of a double tap, which may come after the first has been answered.
  if (event.detail && now - answeredAt < REACTION_MS) return;
  if (button.closest("#dock") && now - dockMovedAt < REACTION_MS) return tell("That had only just appeared. Tap again if you mean it.");
  tap({ kind: "do", wish: form.withDice(wish) }, { title: wish.label, turn });
}

// Moving about

const scroller = () => $("frame").querySelector("main");
const isAtEnd = () => !scroller() || scroller().scrollHeight - scroller().scrollTop - scroller().clientHeight < 60;
const scrollToEnd = () => scroller().scrollTo(0, scroller().scrollHeight);

function showTab(tab, title = look.title) {
  const isElsewhere = tab !== look.tab || title !== look.title;
  look = { tab, title };
  inTab("look", look);
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
  for (const button of all("[data-tab]")) button.ariaCurrent = button.dataset.tab === tab ? "page" : null;
  if (!isElsewhere) return;
  post({ kind: "look", ...look });
  $("result").replaceChildren();
  tab === "log" ? scrollToEnd() : scroller().scrollTo(0, 0);
}

function applySettings() {
  document.documentElement.dataset.theme = $("theme").value;
  onDevice("settings", { theme: $("theme").value, realDice: $("real-dice").checked });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#result")) return $("result").replaceChildren();
  if (target.closest(".player #latest")) return showTab("log");
  const isOutside = target.matches("dialog") && event.clientY < target.getBoundingClientRect().top;
  if (isOutside) return form.close();
  const button = target.closest("button, [data-page]");
  const data = button?.dataset ?? {}, region = button?.closest("[data-turn]");
  const turn = region ? region.dataset.turn || shownTurn : null; // What it opens belongs to this turn, however late it is sent.
  if (["fill", "row", "page", "read", "caughtUp"].some((name) => name in data)) {
    event.preventDefault();
    if (!isJoined) return tell(OFFLINE);
  }
  if ("do" in data) press(button, event, turn);
  else if ("fill" in data) form.fill(JSON.parse(data.fill), turn);
  else if ("row" in data) form.browse(JSON.parse(data.row), data.title, turn);
  else if ("type" in data) form.type();
  else if ("edit" in data) form.edit(data.edit, data.text);
  else if ("tab" in data) showTab(data.tab, data.tab === look.tab ? "" : look.title);
  else if ("go" in data) showTab(data.go);
  else if ("page" in data) showTab("notes", data.page);
  else if ("read" in data) post({ kind: "dismiss", letters: data.read.split(" ") });
  else if ("caughtUp" in data) post({ kind: "dismiss", story: true });
  else if ("open" in data) $(data.open).showModal();
  else if ("close" in data) form.close();
});

$("settings").addEventListener("change", applySettings);
$("rejoin").addEventListener("click", openLink);
$("forget").addEventListener("click", async () => {
  if (!(await cookie("DELETE").catch(() => null))?.ok) return form.close(), tell(OFFLINE);
  inTab("link", (secret = ""));
  form.forgetDrafts();
  showDoor("This device has forgotten your link. Open the link again to come back.", true);
});
// An iPhone's keyboard covers the foot of the page without making the page any shorter.
for (const change of ["resize", "scroll"]) {
  visualViewport.addEventListener(change, () => {
    const covered = visualViewport.scale > 1 ? 0 : innerHeight - visualViewport.height - visualViewport.offsetTop;
    document.documentElement.style.setProperty("--covered", `${Math.max(0, covered)}px`);
  });
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => isJoined && testLink());
addEventListener("hashchange", openLink);

$("theme").value = onDevice("settings")?.theme ?? "";
$("real-dice").checked = Boolean(onDevice("settings")?.realDice);
form.start({ post, tap, fill });
applySettings();
openLink();
