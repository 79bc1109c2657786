// Building the page. Strings only ever become text nodes and attribute values, never markup.

export const POS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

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

/** A labelled menu of [value, text] pairs. */
export function menu(label, name, options, chosen, onchange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", {}, label, h("select", { name, onchange, "aria-label": label }, items));
}

export function table(header, rows) {
  const head = h("thead", {}, h("tr", {}, header));
  return h("div.scroll", { tabindex: 0 }, h("table", {}, head, h("tbody", {}, rows.map((row) => h("tr", {}, row)))));
}

export const posLabel = (pos) => h("span.pos", { "data-pos": pos }, POS[pos] ?? pos);
export const percent = (share) => `${Math.round(share * 100)}%`;
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function submitOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
}

const latest = new WeakMap();

/** Fill `region` with what `build` gives, or with its error. An older, slower call never overwrites a newer. */
export async function load(region, build) {
  latest.set(region, build);
  region.setAttribute("aria-busy", "true");
  const content = await build().catch((error) => h("p.error", { role: "alert" }, error.message));
  if (latest.get(region) !== build) return;
  fill(region, content).removeAttribute("aria-busy");
}

export function loaded(selector, build) {
  const region = h(selector);
  load(region, build);
  return region;
}
