// All that rises from the foot of the page to be filled in: a row's menu, a dialog, the command line and the editor.
// The host draws them and knows what they mean. This gathers the answers, and keeps what is typed until it is sent.

import { $, all, inTab, morph, onDevice, parsed } from "/browser.js";

const TYPING_MS = 90;

let host = null, seat = "", asked = 0, askTimer = 0;
let open = null; // One of {thing}, {wish}, {line} and {notes}, with a title. It outlasts a reload.
let shownCost = "";

export const isOpen = () => open !== null;
export const withDice = (wish) => ({ ...wish, real_dice: $("real-dice").checked });
const nameOf = ({ wish, notes }) => (wish ? JSON.stringify([wish.thing, wish.name, wish.begun]) : notes ? `notes ${notes.title}` : "line");
const dialogOf = ({ thing, wish, notes }) => $(thing ? "menu" : wish ? "form" : notes ? "editor" : "composer");

// Drafts

function draft(name, value) {
  const drafts = onDevice(`drafts ${seat}`) ?? {};
  if (value !== undefined) onDevice(`drafts ${seat}`, { ...drafts, [name]: value ?? undefined });
  return drafts[name];
}

// Once a dialog is closed only one with words in it is kept, since an old bonus or die would spoil the next roll.
function keep() {
  inTab("open", { ...open, seat });
  if (open.wish) {
    const isWritten = all(".text", $("form")).some((box) => open.wish.answers[box.name]);
    const answers = Object.entries(open.wish.answers).filter(([name]) => !name.startsWith("die."));
    draft(nameOf(open), isWritten ? Object.fromEntries(answers) : null);
  } else if (open.notes) draft(nameOf(open), open.notes);
}

export function forgetDrafts() {
  onDevice(`drafts ${seat}`, null);
}

// Opening and closing

export function sit(seatId) {
  seat = seatId;
  const left = inTab("open");
  if (open) refresh();
  else if (left?.seat === seat) show(left);
}

export function close(isDone) {
  if (open && isDone) draft(nameOf(open), null);
  if (open) inTab("open", null);
  open = null;
  asked++;
  for (const dialog of all("dialog")) dialog.close();
}

function show(what) {
  close();
  open = what;
  const dialog = dialogOf(open);
  dialog.querySelector("h2").textContent = open.title;
  for (const filled of all("[data-filled]", dialog)) filled.replaceChildren();
  $("afresh").hidden = !open.isResumed;
  $("words").value = open.line ?? "";
  $("manuscript").value = open.notes?.text ?? "";
  shownCost = "";
  dialog.showModal();
  inTab("open", { ...open, seat });
  refresh(0);
}

export const browse = (thing, title, turn) => show({ thing, title, turn });
export const type = () => show({ line: "", title: "Command" });

export function fill(wish, turn) {
  const kept = draft(nameOf({ wish }));
  show({ wish: { answers: kept ?? {}, ...wish }, title: wish.label ?? "", turn, isResumed: Boolean(kept) });
}

export function edit(title, text) {
  show({ notes: draft(nameOf({ notes: { title } })) ?? { title, text, replaces: text }, title: `My notes on ${title}` });
}

// To and from the host

export function refresh(ms = TYPING_MS) {
  const number = ++asked; // Whatever is on its way was made from older answers.
  clearTimeout(askTimer);
  askTimer = setTimeout(() => {
    if (open?.thing) host.post({ kind: "browse", number, thing: open.thing });
    else if (open?.wish) host.post({ kind: "fill", number, wish: withDice(open.wish) });
    else if (open && !open.notes) host.post({ kind: "typing", number, line: open.line });
  }, ms);
}

export function receive(message) {
  if (message.asked !== asked || !open) return;
  if ("menu" in message) {
    if (typeof open.turn === "string") $("entries").dataset.turn = open.turn;
    else delete $("entries").dataset.turn;
    host.fill("entries", message.menu);
  } else if ("form" in message) draw(message);
  else {
    host.fill("preview", message.preview);
    host.fill("completions", message.completions);
  }
}

export function draw({ form, title, cost }) {
  if (!open?.wish) return;
  const isFirst = !$("answers").hasChildNodes();
  $("form-title").textContent = title;
  morph($("answers"), parsed(form));
  narrow();
  shownCost = cost;
  const boxes = all("#fields input, #fields textarea, #fields select");
  if (isFirst) (boxes[1] ? $("answers").querySelector(".die") : $("answers").querySelector("textarea, .die"))?.focus();
}

// Where a refusal goes while something is open, so that it is seen beside what was refused.
export const trouble = () => (open ? dialogOf(open).querySelector(".trouble") : null);

function changed() {
  trouble().replaceChildren();
  keep();
  refresh();
}

function answer(box) {
  const ticked = () => all("input:checked", $("answers")).filter((each) => each.name === box.name).map((each) => each.value);
  if ("way" in box.dataset) open.wish.way = box.value;
  else open.wish.answers[box.name] = box.type === "checkbox" ? ticked().join("\n") : box.value;
  changed();
}

// A long list of ticks shows only those that have every word typed above it. The host is not told of that.
function narrow() {
  for (const box of all("[data-narrow]", $("answers"))) {
    box.value = open.narrowed?.[box.dataset.narrow] ?? "";
    const words = box.value.toLowerCase().split(/\s+/);
    for (const label of all("label", box.parentElement)) label.hidden = !words.every((word) => label.textContent.toLowerCase().includes(word));
  }
}

function step(box, by) {
  const now = Number((box.value || box.placeholder).replace("−", "-")) || 0;
  box.value = Math.round((now + by) * 1000) / 1000;
  answer(box);
}

export function start(given) {
  host = given;
  const on = (id, event, act) => $(id).addEventListener(event, (happened) => open && act(happened));
  const sending = (id, message) => $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    if (open) host.tap(message(), { title: $("form").open ? $("form-title").textContent : open.line, turn: open.turn });
  });
  sending("answers", () => ({ kind: "do", wish: withDice(open.wish), cost: shownCost }));
  sending("line", () => ({ kind: "line", line: open.line }));
  sending("notes", () => ({ kind: "save", ...open.notes }));
  on("answers", "input", ({ target }) => {
    if (target.dataset.narrow) narrow((open.narrowed = { ...open.narrowed, [target.dataset.narrow]: target.value }));
    else answer(target);
  });
  on("answers", "keydown", (event) => event.key === "Enter" && event.target.dataset.narrow && event.preventDefault());
  on("answers", "click", ({ target }) => {
    const button = target.closest("button"), box = button?.closest("[data-key]").querySelector("input");
    if (button?.dataset.step) step(box, Number(button.dataset.step));
    else if (button?.dataset.pick) answer(Object.assign(box, { value: button.dataset.pick }));
    else if (button?.matches("[data-more]")) changed((open.wish.more = true));
  });
  on("afresh", "click", () => {
    const { wish: { thing, name, label, begun }, turn } = open;
    close(true);
    fill({ thing, name, label, begun }, turn);
  });
  on("manuscript", "input", ({ target }) => keep((open.notes.text = target.value)));
  on("discard", "click", () => close(true));
  on("words", "input", ({ target }) => changed((open.line = target.value)));
  on("completions", "mousedown", (event) => event.preventDefault()); // The keyboard stays as it is.
  on("completions", "click", ({ target }) => target.dataset.words && changed((open.line = $("words").value = target.dataset.words)));
  for (const dialog of all("dialog")) dialog.addEventListener("close", () => open && !dialogOf(open).open && close());
}
