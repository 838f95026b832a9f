// The two fields, which hold notation. Every change to them goes through the
// browser's own editing commands, since setting a value garbles what Undo does.
import { byId } from "./dom.js";
import { spellUnseen, tokenAround, toNotation } from "./notation.js";

export const fields = { input: byId("input"), base: byId("base") };

export const firstExample = { input: "http://a.example\\@b.example/", base: "", isExample: true };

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
// The last input that came as a whole: { value, isExample }. A key that moves the caret makes it null.
let whole = null;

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
  if (whole?.isExample && selected(lastFocused) === whole.value) lastFocused.selectionStart = lastFocused.selectionEnd;
  replaceSelection(lastFocused, notation);
}

// start sets the first state directly, so that there is nothing to undo.
export function start(state) {
  for (const [name, field] of Object.entries(fields)) field.value = spellUnseen(state[name]);
  whole = { value: fields.input.value, isExample: state.isExample };
  if (state.isExample) fields.input.setSelectionRange(0, fields.input.value.length);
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
  whole = { value: fields.input.value, isExample: state.isExample };
  const after = bothValues();
  if (differing(before, after).length === 2) doubleEdits.push({ before, after });
  lastFocused = fields.input;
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

// What is pasted over an example, or a URL over another, is meant in its place and not as a part of it.
function replacesInput(field, text) {
  if (field !== fields.input || selected(field) !== "" || whole === null) return false;
  const isExample = field.value === firstExample.input || (whole.isExample && field.value === whole.value);
  if (isExample) return /[\p{L}\p{N}]/u.test(text) && !text.startsWith("%");
  const isParameter = field.value[field.selectionStart - 1] === "=";
  return field.value === whole.value && /^\s*([a-z][a-z\d+.-]*:|\/\/)/i.test(text) && !isParameter;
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
  if (replacesInput(field, text)) field.select();
  const notation = isNotation ? spellUnseen(text) : toNotation(text.toWellFormed());
  replaceSelection(field, notation);
  if (field === fields.input && field.value === notation) whole = { value: notation, isExample: false };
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
      if (!isLoading && !finishDoubleEdit(event.inputType, previous)) onEdit();
    });
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter();
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) whole = null;
    });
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
