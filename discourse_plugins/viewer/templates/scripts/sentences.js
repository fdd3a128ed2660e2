// The plain sentences of the status bar. Each is an array of strings and elements.
const LONGEST_QUOTE = 64; // characters
const MOST_QUOTES = 3,
  MOST_VEIN_RANGES = 10;
const ROLE_NAMES = { satellite: "satellite", nucleus: "nucleus", member: "one of several nuclei" };

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const nameOfEdus = (span) => `${span[1] - span[0] > 1 ? "EDUs" : "EDU"} ${eduRange(span)}`;
const confidenceNote = (value) =>
  typeof value === "number" ? `confidence ${Math.round(100 * value)}%` : "";

function nameOfUnit(unit) {
  return [nameOfEdus(unit.span), ROLE_NAMES[unit.role], unit.relation].filter(Boolean).join(", ");
}

// A long quotation keeps its first and its last words, which are enough to find it in the text.
// A closing comma or full stop is left out, since the sentence around the quotation goes on.
function quote(text, className = "") {
  const characters = [
    ...text
      .trim()
      .replace(/\s+/g, " ")
      .replace(/(?<=\S) ?[.,;:]$/, ""),
  ];
  let words = characters.join("");
  if (characters.length > LONGEST_QUOTE) {
    const start = characters
      .slice(0, 0.6 * LONGEST_QUOTE)
      .join("")
      .replace(/ \S*$/, "");
    const end = characters
      .slice(-0.35 * LONGEST_QUOTE)
      .join("")
      .replace(/^\S* /, "");
    words = `${start} … ${end}`;
  }
  return element("span", `quote ${className}`, "“", element("bdi", "", words), "”");
}

// Joins the first few items as "a, b and c", or as "a, b, c and 4 more". `show` writes one of them.
function listOf(items, show) {
  const shown = items.slice(0, MOST_QUOTES).map(show);
  if (items.length > MOST_QUOTES) shown.push(`${items.length - MOST_QUOTES} more`);
  return shown.flatMap((item, at) =>
    [at === 0 ? "" : at === shown.length - 1 ? " and " : ", ", item].flat(),
  );
}

// Puts quotations into the gaps of a meaning, such as "{arg2} gives the reason for {arg1}".
function fillGaps(meaning, gaps) {
  return meaning.split(/\{(\w+)\}/).flatMap((part, at) => (at % 2 ? gaps[part] : part));
}

function explained(label, sentence, notes) {
  const small = element("small", "", notes.filter(Boolean).join("; "));
  return [element("b", "", label), ": ", ...sentence, ". ", small];
}

// What the link of a satellite, or of one of several nuclei, says. The `chosen` EDUs are tinted.
function linkSentence(side, unit, chosen) {
  const quoted = ({ span }) =>
    quote(side.words(side.extent(span)), overlaps(span, chosen) ? "picked" : "");
  const label = unit.fine_relation ?? unit.relation,
    meaning = side.data.meanings[`${unit.role} ${label}`];
  let gaps, roles;
  if (unit.role === "satellite") {
    gaps = { satellite: quoted(unit), nucleus: quoted(unit.target) };
    roles = `satellite ${eduRange(unit.span)}, nucleus ${eduRange(unit.target.span)}`;
  } else {
    const members = unit.parent.children.filter((child) => child.role === "member");
    // The list starts late enough to include this member.
    const first = Math.max(0, members.indexOf(unit) - MOST_QUOTES + 1);
    const listed = [...members.slice(first), ...members.slice(0, first)];
    gaps = { nuclei: listOf(listed, quoted) };
    roles = `nuclei ${listOf(listed, (member) => eduRange(member.span)).join("")}`;
  }
  return explained(label, fillGaps(meaning, gaps), [roles, confidenceNote(unit.confidence)]);
}

function unlinkedSentence(side, unit) {
  const state =
    size(unit) === side.data.edus.length
      ? "is the whole text"
      : "is not linked to the rest of the text";
  return [
    quote(side.words(side.extent(unit.span)), "picked"),
    ` (${nameOfEdus(unit.span)}) ${state}.`,
  ];
}

function cutSentence(side, [first, end]) {
  if (first >= end) return ["These words are in no EDU."];
  const edus = side.tree.leaves.slice(first, end);
  const show = ({ span }) => [
    quote(side.words(side.extent(span)), "picked"),
    ` (${nameOfEdus(span)})`,
  ];
  return [`${counted(edus.length, "EDU")} here: `, ...listOf(edus, show), "."];
}

function veinSentence(vein) {
  const ranges = [];
  for (const edu of vein) {
    if (ranges.at(-1)?.[1] === edu) ranges.at(-1)[1]++;
    else ranges.push([edu, edu + 1]);
  }
  const numbers = ranges.slice(0, MOST_VEIN_RANGES).map(eduRange).join(", ");
  const more = ranges.length > MOST_VEIN_RANGES ? " and more" : "";
  return `Its vein, the EDUs needed to understand it, is shaded: ${numbers}${more}.`;
}

function relationSentence(side, relation) {
  const wordsOf = (part) =>
    relation.parts
      .filter(([, name]) => name === part)
      .map(([span]) => side.words(span))
      .join(" … ");
  const argument = (part) =>
    wordsOf(part) ? quote(wordsOf(part), `in-${part}`) : `a missing ${PART_NAMES[part]}`;
  const sentence = fillGaps(relation.meaning, { arg1: argument("arg1"), arg2: argument("arg2") });
  if (wordsOf("connective"))
    sentence.push(", as ", quote(wordsOf("connective"), "in-connective"), " signals");
  const notes = [relation.senses && relation.type, confidenceNote(relation.confidence)];
  return explained(relation.senses || relation.type, sentence, notes);
}

// Which chain, if any, has a mention over exactly these characters.
function mentionSentence(side, span) {
  const isSame = (mention) => mention[0] === span[0] && mention[1] === span[1];
  const chain = side.data.chains.find(({ mentions }) => mentions.some(isSame));
  const other = chain?.mentions.find((mention) => !isSame(mention));
  const place = other ? ["another chain, with ", quote(side.words(other))] : ["no chain"];
  return ["Here ", quote(side.words(span), "picked"), " is in ", ...place, "."];
}

function chainSentence(side, { mentions, unshared }) {
  const wordings = (spans) => [...new Set(spans.map((span) => side.words(span)))];
  const quotes = (spans) => listOf(wordings(spans), (words) => quote(words));
  const sentence = [
    `${counted(mentions.length, "mention")} of one person or thing: `,
    ...quotes(mentions),
    ".",
  ];
  if (unshared.length && unshared.length < mentions.length) {
    sentence.push(
      " Only on this side: ",
      ...quotes(unshared.map((number) => mentions[number])),
      ".",
    );
  }
  return sentence;
}
