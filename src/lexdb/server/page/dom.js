// Building the page. Strings only ever become text nodes and attribute values, never markup.

import { posName } from "./words.js";

const PAUSE_MILLISECONDS = 400;

/** `h("a.chip", {href}, "text")`. Attributes and children that are null or false are left out. */
export function h(selector, attributes = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

/** Text from a wordnet or a user, which runs in its own direction. */
export const said = (selector, text, lang) => h(selector, { dir: "auto", lang }, text);

/** A listener that waits for a pause in its events. */
export function settled(listener) {
  let timer;
  return ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => target.isConnected && listener({ target }), PAUSE_MILLISECONDS);
  };
}

/** A labelled menu of [value, text] pairs. Typing a name changes its value at each key, so `onchange` waits. */
export function menu(label, name, options, chosen, onchange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", {}, label, h("select", { name, onchange: settled(onchange), "aria-label": label }, items));
}

export function table(header, rows) {
  const head = h("thead", {}, h("tr", {}, header));
  return h("div.scroll", { tabindex: 0 }, h("table", {}, head, h("tbody", {}, rows.map((row) => h("tr", {}, row)))));
}

/** Links to the pages on either side, and a field to jump to any. `address` gives that of a page. */
export function pager(page, pages, address) {
  const field = h("input", { type: "number", min: 1, max: pages, value: page, required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = address(field.valueAsNumber);
  };
  return pages > 1 && h("form.controls.pager", { onsubmit },
    h("label", {}, "Page", field, `of ${number(pages)}`),
    h("button.chip", {}, "Go"),
    h("div.chips.last", {},
      page > 1 && h("a.chip", { href: address(page - 1) }, "Previous"),
      page < pages && h("a.chip", { href: address(page + 1) }, "Next")));
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const posLabel = (pos) => h("span.pos", { "data-pos": pos }, posName(pos));
export const percent = (share) => `${Math.round(share * 100)}%`;
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

export function submitOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
}

export const failure = (message, buttons) => [h("p.error", { role: "alert" }, message), h("div.chips", {}, buttons)];

const loads = new Map();

/** Fill `region` with what `build` gives, or with its error, and then call `done`. A newer call aborts this one's signal. */
export async function load(region, build, done = () => {}) {
  stop(region);
  const { signal } = loads.set(region, new AbortController()).get(region);
  region.setAttribute("aria-busy", "true");
  const content = await build(signal).catch(({ message, retry }) =>
    failure(message, retry && h("button", { type: "button", onclick: () => load(region, build, done) }, retry)));
  if (signal.aborted) return;
  fill(region, content).removeAttribute("aria-busy");
  done();
}

export function stop(region) {
  loads.get(region)?.abort();
  loads.delete(region);
  region.removeAttribute("aria-busy");
}

export const stopAll = () => [...loads.keys()].forEach(stop);

export function loaded(selector, build) {
  const region = h(selector);
  load(region, build);
  return region;
}
