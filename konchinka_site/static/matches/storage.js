// The phone's `localStorage`, as JSON. Matches belong to `outbox.js`; here are drafts and notes.
import { isPocket } from "../common/app.js";
import { newId } from "./ids.js";

/** The pocket site may share its host with a server. */
const OURS = isPocket ? "konchinka.pocket." : "konchinka.";

/** Parsed values, since every tap reads every match. @type {Map<string, {text: string | null, value: any}>} */
const cache = new Map();

/** Whoever reads a value must not change it. @param {string} name */
export function read(name) {
  const text = localStorage.getItem(OURS + name);
  if (cache.get(name)?.text !== text) cache.set(name, { text, value: parse(text) });
  return cache.get(name)?.value;
}

/** One damaged value must not stop the page. @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** Says whether there was room. @param {string} name @param {unknown} value */
export function write(name, value) {
  try {
    localStorage.setItem(OURS + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export const remove = (name) => localStorage.removeItem(OURS + name);

/** The rest of each name that begins so, in order. @param {string} prefix */
export const namesAfter = (prefix) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(OURS + prefix))
    .map((key) => key.slice((OURS + prefix).length))
    .sort();

/** Calls back when another tab writes under it. @param {string} prefix @param {() => void} listener */
export function onWrite(prefix, listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(OURS + prefix) && listener());
}

/** @param {string} id @returns {Drafts} */
export const drafts = (id) => read(`draft.${id}`) ?? {};

/** @param {string} id @param {Drafts} value */
export const keepDrafts = (id, value) => write(`draft.${id}`, value);

/** @param {string} id */
export const forgetDrafts = (id) => remove(`draft.${id}`);

/** @typedef {{clubs: Home["clubs"], club: OwnClub | null, form: Record<string, string>, founding: Record<string, string>, language: string, restores: Record<string, string>}} Notes */

/** @template {keyof Notes} Name @param {Name} name @returns {Notes[Name] | null} */
export const note = (name) => read(name);

/** @template {keyof Notes} Name @param {Name} name @param {Notes[Name] | null} value */
export const keepNote = (name, value) => write(name, value);

/** The key to a club that is yet to be made, so that asking twice makes one. @param {string} currency */
export function foundingKey(currency) {
  const keys = { [currency]: newId().replace(/-/g, ""), ...note("founding") };
  keepNote("founding", keys);
  return keys[currency];
}
