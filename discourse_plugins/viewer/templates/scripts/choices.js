// What it means to choose a unit, a relation or a chain, on one side and on the other.
//
// Each function gives a choice with a `headline` and one part for each side. A part has:
// - `side`, its `sentences` for the status bar, and its `marks` for Side.mark;
// - `offset`, the character to scroll the text to;
// - for a unit, the `unit` to scroll the tree to, and the units to `reveal` and to `fold` first.
const MOST_LINKS = 3;
const TREE_DIFFERENCES = {
  nuclearity: "The two sides disagree on which part is the nucleus.",
  relation: "The two sides give these words different relations.",
};
const RELATION_DIFFERENCES = {
  missing: "Only one side has this relation.",
  arguments: "The arguments differ.",
  sense: "The senses differ.",
};
const CHAIN_DIFFERENCES = {
  missing: "Only one side has this chain.",
  mentions: "The chains have different mentions.",
};

// `folded` folds the spans on both ends of the link, so that their words stand right under it.
function unitChoice(side, unit, { folded = false } = {}) {
  const own = unitPart(side, unit, unit.span, side.other ? 1 : MOST_LINKS);
  if (folded) own.fold = unit.parent?.children ?? [];
  const notes = [];
  if (unit.central && !folded)
    notes.push("★ It is among the most nuclear units, which carry the main point.");
  if (size(unit) === 1 && side.data.nodes.length && !folded) {
    own.marks.vein = veinOf(unit.span[0], side.data.nodes);
    notes.push(veinSentence(own.marks.vein));
  }
  if (notes.length) own.sentences.push([element("small", "", notes.join(" "))]);
  const parts = side.other?.tree ? [own, otherUnitPart(side, unit, folded)] : [own];
  if (unit.cut_differs) {
    // The other side's EDUs may reach further than this one, and both lists must cover them.
    const there = parts[1].marks.edus;
    const here = there[0] < there[1] ? side.sameEdus(there) : unit.span;
    own.sentences.unshift(cutSentence(side, here));
    parts[1].sentences.unshift(cutSentence(side.other, there));
    if (!unit.difference) for (const part of parts) part.sentences.length = 1;
  }
  return { side, unit, parts, headline: treeHeadline(side, unit) };
}

function unitPart(side, unit, edus, mostLinks) {
  const links = linksOf(unit),
    told = links.slice(0, mostLinks);
  const sentences = told.map((link) => linkSentence(side, link, edus));
  if (!links.length) sentences.push(unlinkedSentence(side, unit));
  if (mostLinks > 1 && links.length > mostLinks) {
    sentences.push([
      `It takes part in ${counted(links.length - mostLinks, "more relation")}. All are drawn thick.`,
    ]);
  }
  const marks = { edus, links: mostLinks > 1 ? links : told };
  return { side, sentences, marks, offset: side.extent(edus)[0], unit, reveal: [unit] };
}

// The other tree may have no unit over the same words. It then marks the units that make them up,
// and goes to the one whose card shows the same words as the chosen unit's card.
function otherUnitPart(side, unit, folded) {
  const { other } = side,
    { units, leaves } = other.tree;
  const edus = other.sameEdus(unit.span),
    head = other.sameEdus([unit.heads[0], unit.heads[0] + 1]);
  if (edus[0] >= edus[1])
    return {
      side: other,
      sentences: unit.cut_differs ? [] : [cutSentence(other, edus)],
      marks: { edus },
    };
  const sameCard = largestHeadedBy(leaves[Math.min(head[0], edus[1] - 1)], edus);
  const twin = units[unit.twin],
    covering = unitsCovering(units, edus);
  const part = unitPart(other, twin ?? sameCard, edus, 1);
  if (folded) part.fold = [...covering, ...(part.unit.parent?.children ?? []), sameCard];
  if (folded || !twin) part.unit = sameCard;
  part.reveal = [...covering, part.unit];
  return part;
}

// The words are quoted, because the same EDU numbers may mean other words on the other side.
function treeHeadline(side, unit) {
  if (unit.difference === "span") {
    return [
      `Only the ${side.name.toLowerCase()} tree has one span over `,
      quote(side.words(side.extent(unit.parent.span))),
      ".",
    ];
  }
  if (unit.difference) return [TREE_DIFFERENCES[unit.difference]];
  return unit.cut_differs ? ["The two sides cut these words into different EDUs."] : [];
}

function relationChoice(side, number) {
  const partOf = (side, number) => {
    const relation = side.data.relations[number],
      marks = { relation: number, spans: relation.parts };
    return { side, sentences: [relationSentence(side, relation)], marks, offset: relation.at };
  };
  const { twin, difference, at } = side.data.relations[number],
    parts = [partOf(side, number)];
  if (twin !== undefined) {
    parts.push(partOf(side.other, twin));
  } else if (side.other) {
    const spans = side.other.data.other.relations[number];
    const offset =
      spans[side.data.relations[number].parts.findIndex(([span]) => span[0] === at)]?.[0];
    parts.push(absentPart(side.other, "No relation joins these words.", spans, offset));
  }
  return {
    side,
    relation: number,
    parts,
    headline: difference ? [RELATION_DIFFERENCES[difference]] : [],
  };
}

// `mention` numbers the mention to go to.
function chainChoice(side, number, mention) {
  const partOf = (side, number) => {
    const chain = side.data.chains[number],
      spans = chain.mentions.map((span) => [span, "chain"]);
    return { side, sentences: [chainSentence(side, chain)], marks: { chain: number, spans } };
  };
  const goTo = (part, span) => {
    part.marks.spans.push([span, "current"]);
    return { ...part, offset: span[0] };
  };
  const { twin, difference, mentions, unshared, confidences } = side.data.chains[number];
  const parts = [goTo(partOf(side, number), mentions[mention])];
  const confidence = confidenceNote(confidences?.[mention]);
  if (confidence)
    parts[0].sentences[0].push(" ", element("small", "", `This mention has ${confidence}.`));
  if (side.other) {
    const spans = side.other.data.other.chains[number];
    const part =
      twin === undefined
        ? absentPart(side.other, "No chain has these mentions.", spans)
        : partOf(side.other, twin);
    if (unshared.includes(mention))
      part.sentences[0].push(" ", ...mentionSentence(side.other, spans[mention]));
    parts.push(goTo(part, spans[mention]));
  }
  return {
    side,
    chain: number,
    mention,
    parts,
    headline: difference ? [CHAIN_DIFFERENCES[difference]] : [],
  };
}

// The part of a side that has nothing like the choice, and only shows the same words.
function absentPart(side, sentence, spans, offset) {
  return {
    side,
    sentences: [[sentence]],
    marks: { spans: spans.map((span) => [span, "same"]) },
    offset,
  };
}
