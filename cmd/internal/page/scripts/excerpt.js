// Shows users' text: what is invisible is spelled, and long stretches are folded.
import { faint, fill, h } from "./dom.js";
import { splitAtTokens, toNotation } from "./notation.js";

// How many characters stay in view on each side of a fold.
export const brief = 14;
export const roomy = 60;

// A short text is shown whole.
export const isShort = (text) => text.length <= 80;

// The parts of a URL stay in their order, and each word of Arabic or Hebrew is drawn from the right.
// The HTML report's htmltext.go has the same.
const rightToLeftWord = /([\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]+)/u;
export const isolateWords = (text) => text.split(rightToLeftWord).map((part, i) => (i % 2 === 1 ? h("bdi", {}, part) : part));

// edgeOfWord moves an index out of such a word, whose pieces would be drawn out of order.
function edgeOfWord(text, index, step) {
  const isInWord = (i) => i >= 0 && i < text.length && rightToLeftWord.test(text[i]);
  while (isInWord(index - 1) && isInWord(index)) index += step;
  return index;
}

function draw(text, following) {
  return splitAtTokens(toNotation(text, following)).map((part, i) => (i % 2 === 1 ? h("span", { class: "unseen" }, part) : isolateWords(part)));
}

const foldedTexts = new WeakMap();

function unfold(button) {
  const unfolded = h("span", { tabindex: -1 }, isolateWords(toNotation(...foldedTexts.get(button))));
  button.replaceWith(unfolded);
  return unfolded;
}

function fold(text, following) {
  const label = `Show ${[...text].length.toLocaleString("en")} more characters`;
  const button = h("button", { type: "button", class: "fold", title: label, "aria-label": label }, "…");
  foldedTexts.set(button, [text, following]);
  button.addEventListener("click", () => unfold(button).focus({ preventScroll: true }));
  return button;
}

// unfoldSelection keeps a "…" from being copied for the text that it stands for.
export function unfoldSelection(selection) {
  for (const button of document.querySelectorAll(".fold")) {
    if (selection.containsNode(button)) unfold(button);
  }
}

const characterStart = (text, index) => (text.codePointAt(index - 1) > 0xffff ? index - 1 : index);

function foldMiddle(text, following, context) {
  if (text.length <= 2 * context + brief) return draw(text, following);
  const from = characterStart(text, context);
  const to = characterStart(text, text.length - context);
  return [draw(text.slice(0, from), text.slice(from)), fold(text.slice(from, to), text.slice(to)), draw(text.slice(to), following)];
}

// An outer space would be lost in the margins.
function spellOuterSpaces(code) {
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const space = () => h("span", { class: "unseen" }, "<U+0020>");
  const first = walker.nextNode();
  if (first?.data.startsWith(" ")) {
    first.deleteData(0, 1);
    first.before(space());
  }
  walker.currentNode = code;
  const last = walker.lastChild();
  if (last?.data.endsWith(" ")) {
    last.deleteData(last.length - 1, 1);
    last.after(space());
  }
  return code;
}

// excerpt shows both ends of each span, and of the text between them. Each span is put in
// the element that wrap gives for it.
export function excerpt(text, spans, context, wrap = () => h("mark", {})) {
  const stretch = (start, end) => (isShort(text) ? draw : foldMiddle)(text.slice(start, end), text.slice(end), context);
  const nodes = [];
  let done = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(edgeOfWord(text, span.start, -1), done); // spans can overlap
    const end = Math.max(edgeOfWord(text, span.end, 1), start);
    if (start === end && span.start < span.end) continue; // an earlier one has covered it
    nodes.push(stretch(done, start), fill(wrap(span), stretch(start, end)));
    done = end;
  }
  return spellOuterSpaces(h("code", {}, nodes, stretch(done, text.length)));
}

// differingSpan is the part of text that the other does not share at either end.
function differingSpan(text, other) {
  const shorter = Math.min(text.length, other.length);
  let start = 0;
  while (start < shorter && text[start] === other[start]) start += 1;
  let shared = 0;
  while (start + shared < shorter && text.at(-1 - shared) === other.at(-1 - shared)) shared += 1;
  const end = text.length - shared;
  const splitsCharacter = characterStart(text, end) < end;
  return { start: characterStart(text, start), end: splitsCharacter ? end + 1 : end };
}

// value shows a text that can be absent, and marks where it differs from the other, if there is one.
export function value(text, other = null, context = roomy) {
  if (text === null) return faint("(none)");
  if (text === "") return faint("(empty)");
  const differs = other !== null && other !== text;
  return excerpt(text, differs ? [differingSpan(text, other)] : [], context);
}
