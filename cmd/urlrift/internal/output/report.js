"use strict";
const form = document.getElementById("filters");
const { text, severity, cause, clear } = form.elements;

// The page spells what cannot be seen, as in <U+00A0>. A search may have it either way.
const unspelled = (text) => text.replace(/<U\+(10[\dA-F]{4}|[\dA-F]{4,5})>/g, (_, point) => String.fromCodePoint(parseInt(point, 16)));
const searchable = (text) => (text.includes("<U+") ? `${text}\n${unspelled(text)}` : text).toLowerCase();

// usersText is what search reads: URLs and places, and none of the page's own labels.
function usersText(element) {
  return searchable([...element.querySelectorAll("code, samp")].map((part) => part.textContent).join("\n"));
}

// A long URL is shown in part, and so a search for all of it has to go by that part.
function shownParts(item) {
  const subject = item.querySelector("code")?.textContent ?? "";
  const linksUnderABase = [...item.querySelectorAll("samp")].flatMap((list) => list.textContent.match(/(?<= {2}).*…/g) ?? []);
  const cut = [subject, ...linksUnderABase].filter((text) => text.length > 100 && /^…|…$/.test(text));
  return cut.map((text) => unspelled(text).replace(/^…|(<[U+\dA-F]*)?…$/g, "").toLowerCase());
}

// showFoundPlaces puts the first folded lines that a search has found above the others.
function showFoundPlaces(fold, wanted) {
  const places = fold.previousElementSibling;
  places.querySelector(".found")?.remove();
  if (wanted === "") return;
  const lines = fold.querySelector("samp").textContent.split("\n").filter((line) => searchable(line).includes(wanted));
  if (lines.length === 0) return;
  const found = document.createElement("mark");
  found.className = "found";
  found.textContent = `found at ${lines.slice(0, 10).join("\n")}`;
  places.prepend(found);
}

const groups = [...document.querySelectorAll(".group")].map((element) => ({
  element,
  name: element.dataset.cause,
  partialSeverities: element.dataset.partial.split(" ").filter(Boolean),
  fold: element.querySelector(":scope > details"),
  findings: [...element.querySelectorAll(".findings > li")].map((item) => ({
    element: item,
    text: usersText(item),
    parts: shownParts(item),
    fold: item.querySelector("details"),
  })),
}));
const total = groups.reduce((sum, group) => sum + group.findings.length, 0);

// filterGroup returns how many findings it shows, and what it could not look at.
function filterGroup(group, wanted) {
  const isChosen = !cause.value || group.name === cause.value;
  const hasSeverity = (name) => isChosen && (!severity.value || name === severity.value);
  const isNamed = group.name.toLowerCase().includes(wanted);
  const result = { shown: 0, isPartial: group.partialSeverities.some(hasSeverity), isShortened: false };
  for (const { element, text, parts, fold } of group.findings) {
    const isSearched = hasSeverity(element.dataset.severity);
    const matches = isSearched && (isNamed || text.includes(wanted) || text.includes(wanted.replaceAll("&amp;", "&")) || parts.some((part) => wanted.includes(part)));
    element.hidden = !matches;
    if (matches) result.shown++;
    if (isSearched && !matches && "shortened" in element.dataset) result.isShortened = true;
    if (fold) showFoundPlaces(fold, matches ? wanted : "");
  }
  const isNarrowed = Boolean(severity.value || wanted);
  group.element.hidden = !isChosen || (isNarrowed && result.shown === 0);
  if (group.fold) {
    // The fold's count is that of all findings, so it does not show beside a part of them.
    group.fold.querySelector("summary").hidden = isNarrowed;
    group.fold.open = isNarrowed || Boolean(cause.value);
  }
  return result;
}

function describe(results) {
  const number = (n) => n.toLocaleString("en-US");
  const shown = results.reduce((sum, result) => sum + result.shown, 0);
  const sentences = [`${number(shown)} of ${number(total)} finding${total === 1 ? "" : "s"} shown.`];
  if (results.some((result) => result.isPartial)) {
    sentences.push("Search and filters cover only a part: more findings did not fit on this page.");
  } else if (results.some((result) => result.isShortened)) {
    sentences.push("Search covers only a part: some long URLs or lists of places are shortened.");
  }
  return sentences.join(" ");
}

let applied;

function applyFilters() {
  // A place on the page has no column, and a link on the page has its references decoded.
  const wanted = text.value.trim().toLowerCase().replace(/^([^:]+:\d+):\d+:?$/, "$1");
  const filters = [wanted, severity.value, cause.value].join("\n");
  if (filters === applied) return; // and so what the reader has unfolded stays open
  applied = filters;
  const results = groups.map((group) => filterGroup(group, wanted));
  for (const section of document.querySelectorAll(".groups")) {
    section.hidden = !section.querySelector(".group:not([hidden])");
  }
  document.body.classList.toggle("searching", wanted !== "");
  document.body.classList.toggle("narrowed", filters.trim() !== "");
  document.getElementById("shown").textContent = describe(results);
}

// showResult is for a filter that the reader has changed. The result starts right below the filters.
function showResult() {
  const before = applied;
  applyFilters();
  if (applied !== before) document.getElementById("before-filters").scrollIntoView();
}

function clearFilters() {
  form.reset();
  applyFilters();
}

form.addEventListener("input", showResult);
form.addEventListener("change", showResult);
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", clearFilters);

// After Back, a browser puts the controls' values back, and fires no event on them.
for (const type of ["pageshow", "popstate"]) {
  window.addEventListener(type, () => setTimeout(applyFilters));
}

// The chart counts all inputs, so its links lead to all of them.
for (const link of document.querySelectorAll(".chart a")) link.addEventListener("click", clearFilters);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    clearFilters();
  } else if (event.key === "/" && event.target !== text && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    text.focus();
    text.select();
  }
});

form.hidden = false;
applyFilters();
