// A view's state is in the fragment, #/view?name=value, which a browser never sends to any server.

import { query } from "./api.js";

const LONGEST_VALUE = 4000;
const fitting = (state) => Object.fromEntries(Object.entries(state).filter(([, value]) => !(value?.length > LONGEST_VALUE)));

export const link = (view, state = {}) => `#/${view}?${query(fitting(state))}`.replace(/\?$/, "");

/** What was too long for the address is in the browser's own note of this step. */
export function current() {
  const [, view, search] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { view, state: { ...history.state?.whole, ...Object.fromEntries(new URLSearchParams(search)) } };
}

/** Note the state that a view already shows, as a step for the Back button unless it only refines the last. */
export function remember(view, state, refines = false) {
  const [address, whole] = [link(view, state), Object.fromEntries(query(state))];
  const same = address === location.hash && Object.entries(whole).every(([name, value]) => current().state[name] === value);
  if (refines || same) history.replaceState({ ...history.state, whole }, "", address);
  else history.pushState({ whole }, "", address);
}

/** A name for this step of the browser's history. */
export function step() {
  if (!history.state?.step) history.replaceState({ ...history.state, step: String(Math.random()) }, "");
  return history.state.step;
}
