// The fields spell what cannot be seen or typed as the command does: <U+0009>
// for a character, <0xFF> for a byte.

const token = /<U\+([0-9A-F]{4,6})>|<0x([0-9A-F]{2})>|[^]/giu;
const unseen = /[^ \P{Z}]|[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
const encoder = new TextEncoder();

const spell = (character) => `<U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;

export const toNotation = (text) => text.replace(unseen, spell);

export const isSpelled = (label) => label.length > 2;

function unit(character, atEdge) {
  const label = character === " " && atEdge ? spell(character) : toNotation(character);
  return { bytes: [...encoder.encode(character)], label };
}

// A unit is the bytes of one character, and the label that shows it.
export function unitsOfText(text) {
  return [...text].map((character, i, all) => unit(character, i === 0 || i === all.length - 1));
}

export function unitsOfNotation(notation) {
  return [...notation.matchAll(token)].flatMap(([whole, point, byte], i, all) => {
    if (byte) return [{ bytes: [parseInt(byte, 16)], label: whole }];
    if (point && parseInt(point, 16) > 0x10ffff) return unitsOfText(whole);
    return [unit(point ? String.fromCodePoint(parseInt(point, 16)) : whole, i === 0 || i === all.length - 1)];
  });
}

export function between(units, start, end) {
  let offset = 0;
  return units.filter(({ bytes }) => {
    const inside = start <= offset && offset < end;
    offset += bytes.length;
    return inside;
  });
}

// encode gives the keys of a request for one field.
export function encode(key, units) {
  const bytes = Uint8Array.from(units.flatMap((each) => each.bytes));
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!text.includes("\ufffd")) return { [key]: text };
  return { [key]: text, [`${key}_base64`]: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
