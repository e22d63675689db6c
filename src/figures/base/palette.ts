// A path or a distribution doesn't say which model it is from, and may list its states in another order, or lack
// some. So the sets of names that have been drawn are remembered, each in the order that it took its colours.

const MOST_SETS = 100;
/** The one last used comes last. */
const drawn: Set<string>[] = [];

/** Each name's place in the palette. Names that were drawn together before keep theirs. */
export function placesInPalette(names: readonly string[]): number[] {
  if (names.length === 0) return [];
  const wanted = new Set(names);
  const found = drawn.findLastIndex((known) => isWithin(wanted, known) || isWithin(known, wanted));
  const order = [...new Set([...(found < 0 ? [] : drawn.splice(found, 1)[0]), ...names])];
  if (drawn.push(new Set(order)) > MOST_SETS) drawn.shift();
  return names.map((name) => order.indexOf(name));
}

function isWithin(part: Set<string>, whole: Set<string>): boolean {
  return [...part].every((name) => whole.has(name));
}
