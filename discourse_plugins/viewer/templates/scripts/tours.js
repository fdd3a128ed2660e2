// A tour is a row of choices that Next and Previous step through, in the order of the text.
class Tour {
  // Each of the `stops` is a function that gives a choice. `at` is the stop that was last visited.
  constructor(noun, stops, at = -1) {
    Object.assign(this, { noun, stops, at });
  }

  // Goes one stop forward (1) or back (-1), and round at the ends.
  step(way) {
    this.at = (Math.max(this.at, way > 0 ? -1 : 0) + way + this.stops.length) % this.stops.length;
    return this.stops[this.at]();
  }

  get position() {
    return `${this.noun} ${this.at + 1} of ${this.stops.length}`;
  }
}

// `stopsOf(side)` gives pairs of an offset in the text and a stop.
function tourOf(noun, sides, stopsOf) {
  return new Tour(
    noun,
    sides
      .flatMap(stopsOf)
      .sort((a, b) => a[0] - b[0])
      .map(([, stop]) => stop),
  );
}

function unitStops(side, isStop, options) {
  const units = (side.tree?.units ?? []).filter(isStop);
  return units.map((unit) => [side.extent(unit.span)[0], () => unitChoice(side, unit, options)]);
}

// The numbers of the relations or chains that differ. Two that are each other's twins make one
// difference, which is visited where more mentions stand out, or else on the predicted side.
function differing(side, layer, isGold) {
  return side.data[layer].flatMap((one, number) => {
    const twin = side.other.data[layer][one.twin];
    const lead = one.unshared.length - twin?.unshared.length;
    const isVisitedThere =
      twin?.difference && twin.twin === number && (lead < 0 || (lead === 0 && isGold));
    return one.difference && !isVisitedThere ? [number] : [];
  });
}

// The tours that the buttons of a document start, by the buttons' `data-tour`.
const TOURS = {
  doubts: (sides) => tourOf("Doubt", sides, (side) => unitStops(side, isDoubt)),
  // A node that both trees have is visited once, in the prediction.
  tree: (sides) =>
    tourOf("Difference", sides, (side) => {
      const isStop = (unit) =>
        isDifference(unit) && (side !== sides[0] || unit.cut_differs || unit.difference === "span");
      return unitStops(side, isStop, { folded: true });
    }),
  relations: (sides) =>
    tourOf("Difference", sides, (side) =>
      differing(side, "relations", side === sides[0]).map((number) => [
        side.data.relations[number].at,
        () => relationChoice(side, number),
      ]),
    ),
  chains: (sides) =>
    tourOf("Difference", sides, (side) =>
      differing(side, "chains", side === sides[0]).map((number) => {
        const {
          mentions,
          unshared: [mention = 0],
        } = side.data.chains[number];
        return [mentions[mention][0], () => chainChoice(side, number, mention)];
      }),
    ),
};

function mentionTour({ side, chain, mention }) {
  const stops = side.data.chains[chain].mentions.map(
    (_, number) => () => chainChoice(side, chain, number),
  );
  return new Tour("Mention", stops, mention);
}
