// The host renders every part of the page. This keeps the socket, puts the parts in place, and sends taps.

const PING_MS = 5000; // How often the link is tested, and how long an answer may take.
const JOIN_MS = 12000;
const LONGEST_RETRY_MS = 5000;
const REACTION_MS = 500; // A tap this soon after a button came or went was meant for what was there before.
const RESULT_MS = 7000;
const TYPING_MS = 90;
const MAX_LOG_LINES = 400;
const MAX_LATEST_LINES = 30;
const MAX_WHISPERS = 3;
const MAX_MESSAGE_BYTES = 65000;
const OFFLINE = "You are offline, so that was not sent.";

const $ = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pageId = crypto.getRandomValues(new Uint32Array(3)).join("-");

let secret = "";
let socket = null, isJoined = false, retryMs = 250, linkTimer = 0;
let look = { tab: "play", title: "" }, shownTurn = "", alerts = new Set(), parts = new Map();
let taps = 0, pending = null, answeredAt = -Infinity, dockMovedAt = -Infinity, resultTimer = 0;
let draft = null, typings = 0, typingTimer = 0, editing = null;

// A browser may forbid storage, and the page then works until it is closed.
function stored(name, value, places = ["localStorage"]) {
  try {
    if (value === undefined) return places.map((place) => window[place].getItem(name)).find(Boolean) ?? "";
    for (const place of places) value ? window[place].setItem(name, value) : window[place].removeItem(name);
  } catch {}
  return "";
}
// A tab keeps its own seat, and a new tab takes the one last opened.
const storedSecret = (value) => stored("link", value, ["sessionStorage", "localStorage"]);

// The link

function post(message) {
  if (isJoined) socket.send(JSON.stringify(message));
}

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
  if (document.hidden || !$("rejoin").hidden || !secret) return;
  if (isJoined) testLink();
  else if (!socket) connect();
}

function showDoor(text, mayRejoin) {
  hangUp();
  settle();
  for (const dialog of all("dialog")) dialog.close();
  for (const told of all("#frame, #offline, #notices > *, .unseen, dialog .lines, #offers, dialog h2:not(#menu-title)")) {
    told.replaceChildren();
  }
  $("manuscript").value = "";
  editing = null;
  parts.clear();
  document.title = "session-tui";
  $("door-text").textContent = text;
  $("door").hidden = false;
  $("rejoin").hidden = !mayRejoin;
}

function openLink() {
  if (location.hash.length > 1) {
    secret = location.hash.slice(1).match(/[A-Za-z0-9]*/)[0].slice(0, 64);
    storedSecret(secret);
    history.replaceState(null, "", location.pathname); // Out of sight, and out of bookmarks.
  } else secret ||= storedSecret();
  showDoor(secret ? "Finding the table…" : "Scan the code that your GM shows you, or open the link that they sent.");
  if (secret) connect();
}

// What the host sends

function receive(message) {
  if (message.goodbye) return message.comes_back ? lose(message.goodbye) : showDoor(message.goodbye, true);
  const isOwn = "tap" in message;
  const wasAtEnd = isAtEnd();
  for (const [id, html] of Object.entries(message.parts ?? {})) {
    if (parts.get(id) !== html) fill(id, html, isOwn); // After a drop every part comes again, and most are as they were.
    parts.set(id, html);
  }
  shownTurn = message.turn ?? shownTurn;
  if (message.joined) join(message.last_tap);
  if ("log" in message) replaceLog(message.log, message.joined);
  if (message.lines) addLines(message.lines, !("log" in message), isOwn);
  if ("log" in message || message.lines) tidyLog();
  if (message.parts) announceAlerts();
  if (look.tab === "log" && (wasAtEnd || isOwn || message.joined)) scrollToEnd();
  if (isOwn) answer(message);
  else if (message.parts && draft) foresee();
  if (message.typing === typings && draft) {
    fill("preview", message.preview);
    fill("offers", draft.kind === "text" && draft.start ? "" : message.offers);
  }
}

function join(lastTap) {
  isJoined = true;
  retryMs = 250;
  document.body.classList.remove("offline");
  $("offline").textContent = "";
  $("door").hidden = true;
  document.title = $("banner").querySelector("h1").firstChild.textContent;
  showTab($("frame").querySelector(`[data-tab="${look.tab}"]`) ? look.tab : "play");
  // A tap is never sent again. The host says which was the last that it ran.
  if (pending && lastTap?.tap === pending.number) answer(lastTap);
  else if (pending) {
    tell(lastTap ? "Your last tap did not arrive, so nothing was done." : "Your last tap may not have arrived. See the log.");
    settle();
  }
}

// The focus, open items and sideways scrolling outlast a change, so that nobody loses their place.
function fill(id, html, isOwn) {
  const part = $(id);
  const nameOf = (element) => {
    const { send, draft, title, page, words } = element.dataset;
    return JSON.stringify([send, draft, title, page, words, element.closest("details")?.dataset.key]);
  };
  const controls = () => all("button, summary, a", part).map(nameOf).join();
  const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
  const opened = all("details[open]", part).map(nameOf);
  const scrolled = part.querySelector(".tiles")?.scrollLeft;
  const before = controls();
  part.innerHTML = html;
  for (const details of all("details", part)) details.open = opened.includes(nameOf(details));
  if (scrolled) part.querySelector(".tiles")?.scrollTo(scrolled, 0);
  if (focused) all("button, summary, a", part).find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
  if (!isOwn && part.closest("#dock") && controls() !== before) dockMovedAt = performance.now();
}

function speak(id, text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  $(id).append(line);
  setTimeout(() => line.remove(), RESULT_MS);
}

function pin(whispers) {
  if (look.tab === "log") return;
  $("whispers").append(...whispers.map((each) => each.cloneNode(true)));
  while ($("whispers").children.length > MAX_WHISPERS) $("whispers").firstChild.remove();
}

// What was whispered while the phone slept is shown as if it had just come.
function replaceLog(html, hasJoined) {
  const hadLog = $("log").hasChildNodes();
  const read = new Set(all(".whisper", $("log")).map((each) => each.textContent));
  $("log").innerHTML = html;
  if (hasJoined && hadLog) pin(all(".whisper", $("log")).filter((each) => !read.has(each.textContent)));
}

function addLines(html, isNew, isOwn) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const lines = [...holder.content.children];
  if (isNew) $("log").append(...lines);
  if (isOwn) return;
  for (const line of lines.filter((each) => !each.matches(".detail")).slice(-5)) speak("spoken", line.textContent);
  pin(lines.filter((each) => each.matches(".whisper")));
}

function tidyLog() {
  const lines = all("p", $("log"));
  for (const line of lines.splice(0, Math.max(0, lines.length - MAX_LOG_LINES))) line.remove();
  let when = "";
  for (const line of lines.filter((each) => each.dataset.when)) {
    line.classList.toggle("dated", line.dataset.when !== when);
    when = line.dataset.when;
  }
  $("latest").replaceChildren(...lines.slice(-MAX_LATEST_LINES).map((line) => line.cloneNode(true)));
  $("latest").className = "lines";
  for (const line of all("p:not(.detail, .turn)", $("latest")).slice(0, -2)) line.classList.add("older");
}

function announceAlerts() {
  const now = all("[data-alert]");
  for (const alert of now.filter((each) => !alerts.has(each.dataset.alert))) {
    speak("urgent", alert.querySelector("h2").textContent);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  alerts = new Set(now.map((each) => each.dataset.alert));
  $("frame").querySelector(".watcher [aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

// Taps

function showResult(html, isOk) {
  const place = $("editor").open ? $("editor-trouble") : $("composer").open ? $("preview") : $("result");
  typings++; // A preview that is on its way must not cover this.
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

function tap(wording, { title = "", isOfTurn = false } = {}) {
  if (!isJoined) return tell(OFFLINE);
  if (pending) return;
  const message = { kind: "tap", number: taps + 1, turn: isOfTurn ? shownTurn : null, ...wording };
  if (new Blob([JSON.stringify(message)]).size > MAX_MESSAGE_BYTES) return tell("That is too long to send from here.");
  pending = { number: ++taps, title, start: wording.start, isOfTurn };
  document.body.classList.add("busy");
  post(message);
}

function answer(message) {
  if (message.tap !== pending?.number) return;
  const { title, start, isOfTurn } = pending;
  settle();
  answeredAt = performance.now();
  if (message.ok) for (const dialog of all("dialog")) dialog.close();
  if (!message.ok && message.wants && !$("composer").open) {
    return compose({ draft: start, title, kind: "roll", turn: isOfTurn ? "" : undefined }, message.wants);
  }
  showResult(message.reply, message.ok);
  if (message.reading) {
    $("reader-title").textContent = title;
    $("reading").innerHTML = message.reading;
    $("reader").showModal();
    $("reading").scrollTo(0, 0);
  }
}

function press(button, event) {
  const { send, roll, turn } = button.dataset;
  const now = performance.now();
  // The second half of a double tap, which may come after the first has been answered.
  if (event.detail && now - answeredAt < REACTION_MS) return;
  if (button.closest("#dock") && now - dockMovedAt < REACTION_MS) return tell("That had only just appeared. Tap again if you mean it.");
  if (roll && $("real-dice").checked) return compose({ draft: send, title: roll, kind: "roll", turn });
  $("menu").close();
  tap({ start: send }, { title: roll ?? button.textContent, isOfTurn: turn !== undefined });
}

// Writing a line

function wording() {
  // The keypad for numbers has a full stop where some have a comma.
  const dice = draft.kind === "roll" ? $("dice").value.replaceAll(".", ",") : "";
  return { start: draft.start, words: $("words").value, end: draft.end, dice };
}

function foresee() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    const message = draft && { kind: "typing", number: ++typings, ...wording() };
    if (message && message.words.length * 6 < MAX_MESSAGE_BYTES) {
      post(draft.kind === "plan" ? { ...message, title: $("title").value } : message);
    }
  }, TYPING_MS);
}

function compose({ draft: start, title, kind, hint = "", end = "", go = "Roll", turn }, words = "") {
  $("menu").close();
  draft = { start, end, kind, title, isOfTurn: turn !== undefined };
  $("line").reset();
  $("composer").dataset.kind = kind;
  $("composer-title").textContent = title;
  $("go").textContent = go;
  const isProse = kind === "text" && start !== "";
  Object.assign($("words"), { value: words, placeholder: hint, spellcheck: isProse });
  $("words").inputMode = kind === "number" ? "numeric" : "text";
  $("words").setAttribute("autocorrect", isProse ? "on" : "off");
  for (const id of ["preview", "offers", "result"]) $(id).replaceChildren();
  $("composer").showModal();
  if (words || kind === "text" || kind === "number") $("words").focus();
  else if (kind === "roll" && $("real-dice").checked) $("dice").focus();
  foresee();
}

function edit({ edit: title, text }) {
  // What was typed and not saved is still there, unless the notes have changed meanwhile.
  if (editing?.title !== title || editing.replaces !== text) $("manuscript").value = text;
  editing = { title, replaces: text };
  $("editor-title").textContent = `My notes on ${title}`;
  $("editor-trouble").replaceChildren();
  $("editor").showModal();
}

// Moving about

const scroller = () => $("frame").querySelector("main");
const isAtEnd = () => !scroller() || scroller().scrollHeight - scroller().scrollTop - scroller().clientHeight < 60;
const scrollToEnd = () => scroller().scrollTo(0, scroller().scrollHeight);

function showTab(tab, title = look.title) {
  const isElsewhere = tab !== look.tab || title !== look.title;
  look = { tab, title };
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
  for (const button of all("[data-tab]")) button.ariaCurrent = button.dataset.tab === tab ? "page" : null;
  if (!isElsewhere) return;
  post({ kind: "look", ...look });
  $("result").replaceChildren();
  if (tab === "log") {
    $("whispers").replaceChildren();
    scrollToEnd();
  } else scroller().scrollTo(0, 0);
}

function applySettings() {
  document.documentElement.dataset.theme = $("theme").value;
  stored("theme", $("theme").value);
  stored("real dice", $("real-dice").checked ? "yes" : "");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#result")) return $("result").replaceChildren();
  if (target.closest("#whispers")) return target.closest("p")?.remove();
  if (target.closest(".player #latest")) return showTab("log");
  const isOutside = target.matches("dialog") && event.clientY < target.getBoundingClientRect().top;
  if (isOutside) return target.close();
  const button = target.closest("button, [data-page]");
  const data = button?.dataset ?? {};
  if ("send" in data) press(button, event);
  else if ("draft" in data) compose(data);
  else if ("edit" in data) edit(data);
  else if ("tab" in data) showTab(data.tab, data.tab === look.tab ? "" : look.title);
  else if ("open" in data) $(data.open).showModal();
  else if ("close" in data) button.closest("dialog").close();
  else if ("page" in data) {
    event.preventDefault();
    isJoined ? showTab("notes", data.page) : tell(OFFLINE);
  } else if ("words" in data) {
    $("words").value = data.words;
    $("offers").scrollTo(0, 0);
    if (data.words.endsWith("=")) $("words").focus();
    foresee();
  }
});

// A word that is picked leaves the keyboard as it is.
$("offers").addEventListener("mousedown", (event) => event.preventDefault());
$("line").addEventListener("input", foresee);
$("line").addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(typingTimer);
  if (draft?.kind === "plan") {
    document.activeElement.blur(); // The keyboard makes way for the ways to choose from.
    foresee();
  } else if (draft) tap(wording(), { title: draft.start ? draft.title : $("words").value, isOfTurn: draft.isOfTurn });
});
$("composer").addEventListener("close", () => $("composer").open || (draft = null));
$("save").addEventListener("click", () => tap({ start: editing.title, text: $("manuscript").value, replaces: editing.replaces }));
$("menu").addEventListener("change", applySettings);
$("rejoin").addEventListener("click", openLink);
$("forget").addEventListener("click", () => {
  storedSecret((secret = ""));
  showDoor("This device has forgotten your link. Open the link again to come back.");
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

$("theme").value = stored("theme");
$("real-dice").checked = Boolean(stored("real dice"));
applySettings();
openLink();
