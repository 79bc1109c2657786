// Work that is not in the address lasts as long as the browser's tab.

import { step } from "./address.js";

const unsaved = new Map();

export function keep(name, value) {
  unsaved.set(name, value);
  try {
    sessionStorage.setItem(`lexdb ${name}`, JSON.stringify(value));
  } catch {
    // The storage is full, so this lasts only until the page is reloaded.
  }
}

export const kept = (name) => unsaved.get(name) ?? JSON.parse(sessionStorage.getItem(`lexdb ${name}`));

/** A view's editor. Back finds what it held at that step, and the view's tab what was typed last. */
export function keeping(view, editor, given) {
  editor.value = kept(step()) ?? given ?? kept(view) ?? "";
  editor.addEventListener("input", () => {
    keep(step(), editor.value);
    keep(view, editor.value);
  });
  return editor;
}

/** Call this before a draft is sent: the step that is left behind should show its own text again. */
export const settle = (given) => keep(step(), given ?? "");
