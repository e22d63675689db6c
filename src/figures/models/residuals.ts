// What the two checks of residuals share: `plot.quantiles` and `plot.autocorrelation`.
import { checkList, checkNumber, isList } from "../../checks/arguments";
import { fail, plural } from "../../checks/errors";
import { GREY } from "../base/theme";

/** One series or several. `null` is a missing value. */
export type Series = ArrayLike<number | null> | readonly ArrayLike<number | null>[];

export const REFERENCE = {
  type: "scatter",
  mode: "lines",
  line: { color: GREY, dash: "dash" },
  hoverinfo: "skip",
};

/** An infinite value, which is the residual of an all but impossible observation, counts as missing. */
export function readSeries(values: Series): {
  all: (number | null)[][];
  finite: number[];
  leftOut: string | false;
} {
  checkList("values", values);
  const isSeveral = isList(values[0]);
  let infinite = 0;
  const all = Array.from((isSeveral ? values : [values]) as ArrayLike<unknown>[], (each, n) => {
    const name = isSeveral ? `values[${n}]` : "values";
    checkList(name, each);
    return Array.from(each, (x, t) => {
      if (x === null || Number.isFinite(x)) return x as number | null;
      checkNumber(`${name}[${t}]`, x);
      infinite++;
      return null;
    });
  });
  const finite = all.flat().filter((x) => x !== null);
  if (finite.length === 0) fail("there are no finite values to draw");
  return { all, finite, leftOut: infinite > 0 && `Left out: ${plural(infinite, "infinite value")}.` };
}
