// The two fields, which hold notation. Every change to them goes through the
// browser's own editing commands, since setting a value garbles what Undo does.
import { byId } from "./dom.js";
import { spellUnseen, tokenAround, toNotation } from "./notation.js";

export const fields = { input: byId("input"), base: byId("base") };

export const firstExample = { input: "http://a.example\\@b.example/", base: "" };

// What is copied or dragged out of this page is notation already, and carries this type to say so.
const notationType = "application/x-urlrift-notation";
// Firefox may leave that type off the clipboard, so the page also remembers what it put there.
let lastGiven = null;

export function giveNotation(transfer, notation) {
  lastGiven = notation;
  for (const type of ["text/plain", notationType]) transfer.setData(type, notation);
}

let lastFocused = fields.input;
let isLoading = false;
let dragSource = null; // the field that text is being dragged out of
// The first example is selected for a paste, until the user does something else.
let isUntouched = false;

// To the browser, a load that changes both fields is two edits. Each such load is
// kept here, as what the fields held before and after them.
const doubleEdits = [];
const bothValues = () => ({ input: fields.input.value, base: fields.base.value });
const differing = (a, b) => Object.keys(fields).filter((name) => a[name] !== b[name]);

function replaceSelection(field, notation) {
  field.focus({ preventScroll: true });
  document.execCommand(notation === "" ? "delete" : "insertText", false, notation);
}

export function insert(notation) {
  // The first example is selected for a paste, and a character is meant to go into it.
  if (isUntouched && selected(lastFocused) === lastFocused.value) lastFocused.selectionStart = lastFocused.selectionEnd;
  replaceSelection(lastFocused, notation);
}

// start sets the first state directly, so that there is nothing to undo. It keeps what was typed or pasted
// before the scripts came, and reports whether there was any.
export function start(state) {
  const isEdited = Object.values(fields).some((field) => field.value !== "");
  for (const [name, field] of Object.entries(fields)) field.value = isEdited ? toNotation(field.value.toWellFormed()) : spellUnseen(state[name]);
  if (!isEdited) selectForPaste();
  return isEdited;
}

function selectForPaste() {
  isUntouched = true;
  fields.input.setSelectionRange(0, fields.input.value.length);
}

// load replaces what the fields hold, and does not count as an edit.
export function load(state) {
  const focused = document.activeElement;
  const before = bothValues();
  isLoading = true;
  for (const name of ["base", "input"]) {
    const notation = spellUnseen(state[name]);
    if (fields[name].value === notation) continue;
    fields[name].setSelectionRange(0, fields[name].value.length);
    replaceSelection(fields[name], notation);
    fields[name].blur();
  }
  isLoading = false;
  const after = bothValues();
  if (differing(before, after).length === 2) doubleEdits.push({ before, after });
  lastFocused = fields.input;
  selectForPaste();
  focused.focus({ preventScroll: true });
}

// finishDoubleEdit repeats an Undo or a Redo that has stopped between a load's two
// edits, where one example's input stands with another's base. It reports whether it does.
function finishDoubleEdit(inputType, previous) {
  const command = { historyUndo: "undo", historyRedo: "redo" }[inputType];
  if (!command || previous === null) return false;
  const current = bothValues();
  const [from, to] = command === "undo" ? ["after", "before"] : ["before", "after"];
  const edit = doubleEdits.findLast((e) => differing(e[from], previous).length === 0 && differing(e[to], current).length === 1);
  if (!edit) return false;
  // The browser is still in the middle of the first command.
  setTimeout(() => {
    if (differing(bothValues(), current).length > 0) return;
    fields[differing(edit[to], current)[0]].focus({ preventScroll: true }); // in Firefox each field has its own history
    document.execCommand(command);
    fields.input.focus({ preventScroll: true });
  });
  return true;
}

const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);

function copy(event) {
  const notation = selected(event.target);
  if (notation === "") return;
  event.preventDefault();
  giveNotation(event.clipboardData, notation);
  if (event.type === "cut") replaceSelection(event.target, "");
}

// Text from elsewhere is taken as it is. A field by itself would turn a line break into a space.
function receive(event, transfer) {
  const field = event.target;
  const text = transfer.getData("text/plain");
  const isNotation = transfer.types.includes(notationType) || text === lastGiven;
  const isMoved = isNotation && event.type === "drop" && dragSource !== null; // which the browser does best
  if (text === "" || isMoved) return;
  event.preventDefault();
  if (event.type === "drop") {
    const offset = document.caretPositionFromPoint?.(event.clientX, event.clientY)?.offset ?? field.value.length;
    field.setSelectionRange(offset, offset);
  }
  keepTokensWhole(field);
  const notation = isNotation ? spellUnseen(text) : toNotation(text.toWellFormed());
  replaceSelection(field, notation);
}

// A token stands for one character, and so is deleted as one.
function deleteWholeToken(event) {
  const field = event.target;
  const caret = field.selectionStart;
  const direction = event.inputType.match(/^delete(?:Content|Word)(Backward|Forward)$/)?.[1];
  const token = direction && caret === field.selectionEnd && tokenAround(field.value, direction === "Backward" ? caret - 1 : caret);
  if (!token) return;
  event.preventDefault();
  field.setSelectionRange(...token);
  replaceSelection(field, "");
}

// As in an address bar, the click that gives a field the focus selects all of it, and a drag selects a part.
function selectAllOnFirstClick(field) {
  let givesFocus = false;
  field.addEventListener("mousedown", () => {
    // The page gives the input the focus by itself, so the first click there counts too.
    givesFocus = document.activeElement !== field || isUntouched;
    isUntouched = false;
    if (givesFocus) field.selectionStart = field.selectionEnd;
  });
  field.addEventListener("click", () => {
    if (givesFocus && selected(field) === "") field.select();
    givesFocus = false;
  });
}

const lastCarets = new WeakMap();

// keepTokensWhole moves each end of the selection out of a token, in the direction in which it was going.
function keepTokensWhole(field) {
  const { selectionStart, selectionEnd, selectionDirection, value } = field;
  const isBackward = selectionDirection === "backward";
  const caret = isBackward ? selectionStart : selectionEnd;
  const side = caret < (lastCarets.get(field) ?? 0) ? 0 : 1;
  const outside = (index, towards) => {
    const token = tokenAround(value, index);
    return token && token[0] < index ? token[towards] : index;
  };
  const isCaret = selectionStart === selectionEnd;
  const start = outside(selectionStart, isCaret || isBackward ? side : 0);
  const end = outside(selectionEnd, isCaret || !isBackward ? side : 1);
  lastCarets.set(field, isBackward ? start : end);
  if (start !== selectionStart || end !== selectionEnd) field.setSelectionRange(start, end, selectionDirection);
}

function spellWhatIsTyped(event) {
  if (event.inputType !== "insertText" || !event.data) return;
  const notation = spellUnseen(event.data.toWellFormed());
  if (notation === event.data) return;
  event.preventDefault();
  replaceSelection(event.target, notation);
}

// A paste is no part of a run of edits, so endRun is called before it and after it.
export function watchFields({ onEdit, onEnter, endRun }) {
  let lastValues = null;
  const paste = (event, transfer) => {
    endRun();
    receive(event, transfer);
    endRun();
  };
  for (const field of Object.values(fields)) {
    field.addEventListener("focus", () => {
      if (!isLoading) lastFocused = field;
    });
    field.addEventListener("input", (event) => {
      const previous = lastValues;
      lastValues = bothValues();
      isUntouched = false;
      if (!isLoading && !finishDoubleEdit(event.inputType, previous)) onEdit();
    });
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter();
      if (event.key !== "Tab") isUntouched = false;
    });
    selectAllOnFirstClick(field);
    for (const type of ["selectionchange", "keyup", "pointerup"]) field.addEventListener(type, () => keepTokensWhole(field));
    field.addEventListener("beforeinput", spellWhatIsTyped);
    field.addEventListener("beforeinput", deleteWholeToken);
    field.addEventListener("copy", copy);
    field.addEventListener("cut", copy);
    field.addEventListener("dragstart", (event) => {
      dragSource = field;
      giveNotation(event.dataTransfer, selected(field));
    });
    field.addEventListener("dragend", () => {
      dragSource = null;
    });
    field.addEventListener("paste", (event) => paste(event, event.clipboardData));
    field.addEventListener("drop", (event) => paste(event, event.dataTransfer));
  }
}
