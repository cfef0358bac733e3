// What the page needs of any browser: finding elements, storage, and changing HTML under a finger.

export const $ = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A browser may forbid storage, and the page then works until it is closed.
const storage = (place) => (name, value) => {
  try {
    if (value === undefined) return JSON.parse(window[place].getItem(name));
    value ? window[place].setItem(name, JSON.stringify(value)) : window[place].removeItem(name);
  } catch {}
  return null;
};
export const onDevice = storage("localStorage");
export const inTab = storage("sessionStorage");

export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// Makes an element's children like those of another. Those that stay keep their focus, caret and scrolling.
export function morph(old, wanted) {
  const keyed = (parent) => {
    const counts = {};
    return new Map([...parent.childNodes].map((node) => {
      const kind = `${node.nodeName} ${node.dataset?.key ?? ""}`;
      return [`${kind} ${(counts[kind] = (counts[kind] ?? 0) + 1)}`, node];
    }));
  };
  const had = keyed(old);
  const nodes = [...keyed(wanted)].map(([key, node]) => (had.has(key) ? updated(had.get(key), node) : node));
  for (const node of had.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, place) => {
    // To move the element that has the focus would close the keyboard, so the others move round it.
    if (node.contains(document.activeElement)) while (old.childNodes[place] !== node) old.childNodes[place].remove();
    else if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

function updated(old, wanted) {
  if (!old.tagName) return old.data === wanted.data ? old : wanted;
  const { value, checked } = wanted;
  for (const name of old.getAttributeNames()) if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const each of wanted.attributes) if (old.getAttribute(each.name) !== each.value) old.setAttribute(each.name, each.value);
  if (!old.matches("textarea")) morph(old, wanted);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  else if (old.matches("select, :is(input, textarea):not(:focus)") && old.value !== value) old.value = value;
  return old;
}
