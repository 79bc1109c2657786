// A view's state is in the fragment, #/view?name=value, which a browser never sends to any server.

import { query } from "./api.js";

export const link = (view, state = {}) => `#/${view}?${query(state)}`.replace(/\?$/, "");

export function current() {
  const [, view, search] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { view, state: Object.fromEntries(new URLSearchParams(search)) };
}

/** Note the state that a view already shows, as a step for the Back button unless it only refines the last. */
export function remember(view, state, refines = false) {
  const address = link(view, state);
  if (address !== location.hash) history[refines ? "replaceState" : "pushState"](null, "", address);
}
