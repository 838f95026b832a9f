// Helpers that build the page. Text only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);

// Children may be nested in lists, and those that are false, null or empty are left out.
const flatten = (children) => children.flat(Infinity).filter(Boolean);

export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of flatten(children)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

export const faint = (...children) => h("span", { class: "faint" }, children);
