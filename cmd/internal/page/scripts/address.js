// Keeps the page's state in its fragment, so that a link reproduces it and Back returns to it.
import { byId } from "./dom.js";
import { fields, firstExample } from "./fields.js";

// A run of edits shares one entry of the history, after the one that it started from.
let isEditing = false;
let pendingSave = null;

function fragment() {
  const state = new URLSearchParams({ input: fields.input.value });
  if (fields.base.value) state.set("base", fields.base.value);
  if (byId("working").open) state.set("steps", "1");
  // Firefox refuses an address of over 1 MiB, and Chromium one of over 2 MiB.
  const fits = String(state).length < 1_000_000;
  byId("unsaved").hidden = fits;
  return fits ? `#${state}` : "#input=";
}

function cancelSave() {
  clearTimeout(pendingSave);
  pendingSave = null;
}

function save() {
  cancelSave();
  history.replaceState(null, "", fragment());
}

// Browsers limit how often a page may change its address, so this waits for a pause in typing.
export function saveSoon() {
  cancelSave();
  pendingSave = setTimeout(save, 60);
}

// addEntry reports whether the state is new, and so has got an entry.
export function addEntry() {
  const isNew = location.hash !== fragment();
  if (isNew) history.pushState(null, "", fragment());
  return isNew;
}

export function saveEdit() {
  if (isEditing) saveSoon();
  else isEditing = addEntry();
}

export function endEdits() {
  if (pendingSave !== null) save();
  isEditing = false;
}

// arrive returns the state in the address, and drops what was yet to be saved for the last one.
export function arrive() {
  cancelSave();
  isEditing = false;
  const state = new URLSearchParams(location.hash.slice(1));
  const texts = state.has("input") ? { input: state.get("input"), base: state.get("base") ?? "" } : firstExample;
  return { ...texts, steps: state.has("steps") };
}
