// A tag that is nearly ours would let an answer through in silence.
import { distance } from "fastest-levenshtein";
import { fail, quote } from "../../checks/errors";
import { cellName, hasTag, isWithheld, joinText, type Cell } from "../../formats/notebook/cells";

/** For each of our tags, what people write for it, besides misspellings. */
type Spellings = Readonly<Record<string, RegExp>>;

export const REMOVING: Spellings = {
  "hidden-check": /^((hidden|hide|secret|private)(check|test)s?|(check|test)s?hidden)$/,
  "remove-cell": /^(removed?|(delete|exclude)cells?)$/,
  "remove-output": /^(delete|exclude|clear)outputs?$/,
};

export const ASSIGNING: Spellings = {
  ...REMOVING,
  answer: /^(hide|hidden|model|sample)?(answers?(key)?|solutions?|soln?|정답|해답|풀이)(cell)?\d*$|^hidden$/,
  exercise: /^exercise\d+$/,
  check: /^check\d+$/,
};

/** Ours too, though each is close to one of those. */
const OTHERS = /^(remove|hide)[-_](cell|input|output|stdout|stderr)$|^hidden[-_]check$/;

export function checkTags(cells: readonly Cell[], path: string, ours: Spellings): void {
  cells.forEach((cell, k) => {
    const { tags = [] } = cell.metadata ?? {};
    const where = `${path}, ${cellName(cell, k)}`;
    if (!Array.isArray(tags)) fail(`${where} has tags that are no list. Write them as ["a-tag"].`);
    for (const tag of tags.map(String).filter((each) => !Object.hasOwn(ours, each) && !OTHERS.test(each))) {
      const meant = Object.keys(ours).find((each) => resembles(tag, each, ours[each]));
      if (meant && !hasTag(cell, meant) && !isWithheld(cell))
        fail(`${where} has the tag ${quote(tag)}, which does nothing. Write "${meant}", or take it off.`);
    }
  });
}

function resembles(tag: string, ours: string, spellings: RegExp): boolean {
  const [theirs, bare] = [tag, ours].map((each) =>
    each
      .normalize("NFC")
      .toLowerCase()
      .replace(/[\s_:.-]/g, ""),
  );
  return spellings.test(theirs) || distance(theirs, bare) <= (bare.length > 5 ? 2 : 1);
}

/** nbgrader's, and Otter's. */
const SOLUTION_MARK =
  /^\W*(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)\b|(#|\/\/) SOLUTION( NO PROMPT)?\s*$/m;

/** Another tool would cut the solution out of these cells. */
export function checkNoSolutionMarks(cells: readonly Cell[], path: string): void {
  cells.forEach((cell, k) => {
    const isMarked =
      SOLUTION_MARK.test(joinText(cell.source)) ||
      (cell.metadata?.nbgrader?.solution && !hasTag(cell, "exercise"));
    if (isMarked && !isWithheld(cell))
      fail(
        `${path}, ${cellName(cell, k)} is marked as nbgrader marks a solution, and would be handed out whole. Leave a starter in it with the tag "exercise", and move the rest to a cell with the tag "answer" or "hidden-check".`,
      );
  });
}
