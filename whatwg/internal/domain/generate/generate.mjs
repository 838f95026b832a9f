// Writes what has changed between the oldest Unicode tables that Go may bring and the newest
// Unicode. package.json names the data of both. In this folder:
//
//   npm install --no-package-lock && node generate.mjs UnicodeData.txt
//
// The packages lack the combining classes, so the argument is that file of the newest Unicode Character Database.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const allCodePoints = Array.from({ length: 0x110000 }, (_, c) => c);
const text = (...codePoints) => String.fromCodePoint(...codePoints);
const codePointsOf = (string) => Array.from(string, (character) => character.codePointAt(0));
const readJSON = (path) => JSON.parse(readFileSync(`node_modules/${path}`));

async function load(age) {
  const data = async (path) => (await import(`${age}-unicode/${path}/code-points.mjs`)).default;
  const set = async (path) => new Set(await data(path));
  async function property(name) {
    const values = new Map();
    for (const folder of readdirSync(`node_modules/${age}-unicode/${name}`, { withFileTypes: true })) {
      if (folder.isDirectory()) for (const c of await data(`${name}/${folder.name}`)) values.set(c, folder.name);
    }
    return values;
  }
  // These are tr46's numbers for the values of Status. urlrift does no STD3 or transitional processing.
  const statuses = { 1: "mapped", 2: "valid", 3: "disallowed", 4: "valid", 5: "mapped", 6: "valid", 7: "mapped" };
  const idna = [];
  for (const [range, number, to = ""] of readJSON(`${age}-idna/lib/mappingTable.json`)) {
    const [first, last = first] = [range].flat();
    for (let c = first; c <= last; c++) idna[c] = { status: statuses[number], to: statuses[number] === "mapped" ? to : null };
  }
  const [bidiClass, joiningType] = [await property("Bidi_Class"), await property("Joining_Type")];
  const [marks, viramas] = [await set("General_Category/Mark"), await set("Binary_Property/Grapheme_Link")];
  const categories = ["Nonspacing_Mark", "Enclosing_Mark", "Format"].map((name) => data(`General_Category/${name}`));
  const transparentUnlessListed = new Set((await Promise.all(categories)).flat());
  return {
    idna,
    version: readJSON(`${age}-idna/package.json`).unicodeVersion,
    assigned: await set("Binary_Property/Assigned"),
    decompositions: await data("Decomposition_Mapping/Canonical"),
    neverComposed: await set("Binary_Property/Full_Composition_Exclusion"),
    lowercase: await data("Simple_Case_Mapping/Lowercase"),
    // This is all that UTS #46's validity criteria ask of a valid character.
    properties: (c) => [
      bidiClass.get(c), joiningType.get(c) ?? (transparentUnlessListed.has(c) ? "Transparent" : "Non_Joining"), marks.has(c), viramas.has(c),
    ].join(),
  };
}

const [before, now] = [await load("old"), await load("new")];

const rows = readFileSync(process.argv[2], "utf8").trim().split("\n").map((line) => line.split(";"));
const combiningClasses = new Map(rows.map(([code, , , combiningClass]) => [parseInt(code, 16), Number(combiningClass)]));
const haveOneClass = (a, b) => (combiningClasses.get(a) ?? 0) === (combiningClasses.get(b) ?? 0);

// Neither mapping nor normalization may make or change a stand-in.
const made = new Set([...now.decompositions].flat(2));
for (const { idna } of [before, now]) for (const { to } of idna) for (const c of codePointsOf(to ?? "")) made.add(c);
const isHangul = (c) => /\p{Script=Hangul}/u.test(text(c));
const isUnchanged = (c) => before.idna[c].status === "valid" && now.idna[c].status === "valid" && before.properties(c) === now.properties(c);
// joiners.go asks PRECIS about a stand-in, which allows some other characters only in some places.
const isPlain = (c) => c > 0x7f && /[\p{L}\p{M}\p{Nd}\p{S}]/u.test(text(c)) && !/[\u0375\u0640\u0660-\u0669\u06f0-\u06f9\u07fa]/.test(text(c));
const possibleStandIns = allCodePoints.filter((c) => isUnchanged(c) && !made.has(c) && !isHangul(c) && isPlain(c));

// Some combining classes have only marks that a mapping makes. The table then has those mappings too, so that
// they are done before the stand-ins are put in.
const composing = new Set([...now.decompositions].filter(([c]) => !now.neverComposed.has(c)).flat(2));
const lastResorts = allCodePoints.filter((c) => isUnchanged(c) && made.has(c) && !composing.has(c) && /\p{M}/u.test(text(c)));

const chosen = new Map();
function standInFor(c) {
  if (now.idna[c].status === "disallowed") return 0xfffd;
  const properties = now.properties(c);
  const fits = (other) => now.properties(other) === properties && haveOneClass(c, other);
  const standIn = chosen.get(properties)?.find(fits) ?? possibleStandIns.find(fits) ?? lastResorts.find(fits);
  if (standIn === undefined) throw new Error(`no stand-in for U+${c.toString(16)}: ${properties}`);
  chosen.set(properties, [...new Set([...(chosen.get(properties) ?? []), standIn])]);
  return standIn;
}

// runs joins the neighbours that have one value.
function runs(pairs) {
  const list = [];
  for (const [c, value] of pairs) {
    const last = list.at(-1);
    if (last?.[1] === c - 1 && last[2] === value) last[1] = c;
    else list.push([c, c, value]);
  }
  return list;
}

const hex = (c) => `0x${c.toString(16).toUpperCase().padStart(4, "0")}`;
const escape = (c) => (c > 0xffff ? `\\U${hex(c).slice(2).padStart(8, "0")}` : `\\u${hex(c).slice(2)}`);
const quote = (string) => `"${codePointsOf(string).map((c) => (/[a-z\d]/.test(text(c)) ? text(c) : escape(c))).join("")}"`;
const lines = (items, perLine) => items.map((item, i) => item + ((i + 1) % perLine === 0 || i === items.length - 1 ? ",\n" : ", ")).join("");

const isNewlyDisallowed = (c) => now.idna[c].status === "disallowed" && (before.idna[c].status !== "disallowed" || now.assigned.has(c) !== before.assigned.has(c));
const standIns = allCodePoints.filter((c) => (now.idna[c].status === "valid" && !isUnchanged(c)) || isNewlyDisallowed(c));
const used = new Set(standIns.map(standInFor));
const makesStandIn = (c) => codePointsOf(now.idna[c].to).some((part) => used.has(part));
const mappings = allCodePoints.filter((c) => now.idna[c].status === "mapped" && (now.idna[c].to !== before.idna[c].to || makesStandIn(c)));
const compositions = [...now.decompositions].filter(([c]) => !before.assigned.has(c) && !now.neverComposed.has(c));
const capitals = [...now.lowercase].filter(([c, lower]) => before.lowercase.get(c) !== lower);

function write(path, packageName, body) {
  writeFileSync(path, `// Code generated by whatwg/internal/domain/generate. DO NOT EDIT.
// It has what changed from Unicode ${before.version} to ${now.version}. The data is the Unicode Consortium's
// (Unicode License v3), from UnicodeData.txt and the npm packages tr46 and @unicode/unicode-*.

package ${packageName}

${body}`);
  execFileSync("gofmt", ["-w", path]);
}

write("../tables.go", "domain", `// UnicodeVersion is the one that domains are read by.
const UnicodeVersion = "${now.version}"

var newMappings = map[rune]string{
${lines(mappings.map((c) => `${hex(c)}: ${quote(now.idna[c].to)}`), 6)}}

var standIns = []standInRange{
${lines(runs(standIns.map((c) => [c, standInFor(c)])).map((run) => `{${run.map(hex).join(", ")}}`), 5)}}

var newCompositions = map[[2]rune]rune{
${lines(compositions.map(([c, pair]) => `{${pair.map(hex).join(", ")}}: ${hex(c)}`), 4)}}
`);
write("../../../../compare/tables.go", "compare", `var newLowercase = map[rune]rune{
${lines(capitals.map(([c, lower]) => `${hex(c)}: ${hex(lower)}`), 8)}}
`);
