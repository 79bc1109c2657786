import { menu } from "./dom.js";

const names = new Intl.DisplayNames("en", { type: "language" });

export function languageName(lang) {
  try {
    return names.of(lang);
  } catch {
    return lang; // not a well-formed tag
  }
}

export const byName = (a, b) => languageName(a).localeCompare(languageName(b));
export const languagesOf = (lexicons) => [...new Set(lexicons.map(({ lang }) => lang))].sort(byName);

export function languageMenu(lexicons, chosen, onchange) {
  const loaded = languagesOf(lexicons);
  const options = [...new Set([...loaded, chosen])].filter(Boolean).map((lang) => [lang, languageName(lang)]);
  return menu("Language", "lang", options, chosen ?? (loaded.length === 1 ? loaded[0] : "en"), onchange);
}
