import fc from "fast-check";
import { test } from "vitest";
import { withWork } from "../../../src/course/live/work/notebook";
import { SEEDED } from "../../support/numbers";
import { followRun, runsOf } from "../../support/random-work";
import { manifestOf, newStorage, visit } from "../../support/work";

function newWorld() {
  const storage = newStorage();
  return {
    publish: () => undefined,
    settle: (verify) => verify(),
    open(k, { path, root, cells }) {
      // The second tab's clock has stopped, in the past.
      const work = visit(storage, [manifestOf(path, cells)], { root, now: k === 0 ? Date.now : () => 1 });
      const keyOf = (place) => work.cells()[place].key;
      let time;
      return {
        cells: () => work.cells().map(({ source, original }) => ({ text: source, isOwn: !original })),
        type: (place, text) => work.type(keyOf(place), text),
        add: (place, text) => work.type(work.addAfter(keyOf(place)), text),
        resetCell: (place) => (time = work.reset(keyOf(place))),
        reset: () => (time = work.reset()),
        undo: () => work.undo(time),
        download: () => withWork({ cells, nbformat: 4, nbformat_minor: 5 }, work.cells()),
        history: () => work.versions().flatMap(({ source }) => source ?? []),
      };
    },
  };
}

test("nothing typed is lost in random runs of edits, resets, undos, reloads and rebuilds in two tabs", () =>
  fc.assert(
    fc.asyncProperty(runsOf(40), (run) => followRun(run, newWorld())),
    { ...SEEDED, numRuns: 150, endOnFailure: true },
  ));
