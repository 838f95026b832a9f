// The fields spell what cannot be seen or typed as the command does: <U+0009>
// for a character, <0xFF> for a byte. That is "notation", and what it stands for
// is "text". In a text, the lone surrogate U+DCFF holds the place of the byte 0xFF,
// where that is not part of any UTF-8.

const token = /<U\+(10[0-9A-F]{4}|0?[0-9A-F]{4,5})>|<0x([0-9A-F]{2})>/giu;
const tokensInARow = new RegExp(`(?:${token.source})+`, "giu");
const unseen = /[^ \P{Z}]|[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
const rawByte = /([\udc80-\udcff])/u;
const rawByteOffset = 0xdc00;

// A character of UTF-8 (RFC 3629, section 4), or else one byte, in a binary string.
const characterOrByte = /[\xc2-\xdf][\x80-\xbf]|(?!\xe0[\x80-\x9f]|\xed[\xa0-\xbf])[\xe0-\xef][\x80-\xbf]{2}|(?!\xf0[\x80-\x8f]|\xf4[\x90-\xbf])[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const hex = (number, digits) => number.toString(16).toUpperCase().padStart(digits, "0");

// A binary string has a character for each byte, as btoa takes it.
const utf8 = (text) => Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join("");
const decodeLossily = (binary) => decoder.decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));

function toBinary(text) {
  const encodePart = (part) => (rawByte.test(part) ? String.fromCharCode(part.charCodeAt(0) - rawByteOffset) : utf8(part));
  return text.split(rawByte).map(encodePart).join("");
}

function fromBinary(binary) {
  return binary.replace(characterOrByte, (bytes) => (bytes.length > 1 ? decodeLossily(bytes) : String.fromCharCode(rawByteOffset + bytes.charCodeAt(0))));
}

export const fromBase64 = (base64) => fromBinary(atob(base64));

function spell(character) {
  const point = character.codePointAt(0);
  return rawByte.test(character) ? `<0x${hex(point - rawByteOffset, 2)}>` : `<U+${hex(point, 4)}>`;
}

// spellUnseen takes notation, and leaves the tokens in it alone.
export const spellUnseen = (notation) => notation.replace(unseen, spell);

// toNotation also spells a "<" that would start a token, so that a written <U+0041> is not read
// as "A". For a piece of a text it takes what follows, where that token may end.
export function toNotation(text, following = "") {
  const whole = text + following.slice(0, longestToken);
  return spellUnseen(text.replaceAll("<", (bracket, index) => (tokenLength(whole, index) > 0 ? spell(bracket) : bracket)));
}

export function fromNotation(notation) {
  const bytesOfToken = (_, point, byte) => (byte ? String.fromCharCode(parseInt(byte, 16)) : utf8(String.fromCodePoint(parseInt(point, 16))));
  return notation.toWellFormed().replace(tokensInARow, (tokens) => fromBinary(tokens.replace(token, bytesOfToken)));
}

const longestToken = "<U+10FFFF>".length;
const tokenAtStart = new RegExp(`^(?:${token.source})`, "iu");
const tokenLength = (notation, start) => notation.slice(start, start + longestToken).match(tokenAtStart)?.[0].length ?? 0;

// tokenAround returns the start and end of the token that has the character at an index, or null.
export function tokenAround(notation, index) {
  const start = notation.lastIndexOf("<", index);
  const end = start + tokenLength(notation, start);
  return start >= 0 && index >= 0 && index < end ? [start, end] : null;
}

// splitAtTokens has the tokens at the odd indexes.
export const splitAtTokens = (notation) => notation.split(/(<U\+(?:10[0-9A-F]{4}|[0-9A-F]{4,5})>|<0x[0-9A-F]{2}>)/u);

// inIndexes turns the engine's spans, which count bytes, into indexes of the text.
export function inIndexes(text, spans) {
  const wanted = new Set(spans.flatMap(({ start, end }) => [start, end]));
  const indexes = new Map([[0, 0]]);
  let offset = 0;
  let index = 0;
  for (const character of text) {
    index += character.length;
    // An offset inside a character goes to the character's end.
    for (let bytes = byteLength(character); bytes > 0; bytes--) {
      offset += 1;
      if (wanted.has(offset)) indexes.set(offset, index);
    }
  }
  return spans.map((span) => ({ ...span, start: indexes.get(span.start) ?? index, end: indexes.get(span.end) ?? index }));
}

function byteLength(character) {
  const point = character.codePointAt(0);
  if (point < 0x80 || rawByte.test(character)) return 1;
  if (point < 0x800) return 2;
  return point < 0x10000 ? 3 : 4;
}

// requestKeys gives the keys of a request for one field.
export function requestKeys(key, text) {
  if (text.isWellFormed()) return { [key]: text };
  const binary = toBinary(text);
  return { [key]: decodeLossily(binary), [`${key}_base64`]: btoa(binary) };
}
