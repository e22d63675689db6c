// Results that hold models or methods, and so make no table as they stand.
import { isRecord } from "../../checks/arguments";
import { plural } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import type { LikelihoodRatioTest } from "../../evaluation/nested";
import type { Roc } from "../../evaluation/roc";
import type { HmmComparison } from "../../models/hmm/fit/compare-hmms";
import type { Expected } from "../../distributions/family";
import type { Forecast } from "../../models/hmm/forecast";
import { range } from "../../numerics/arrays";
import type { Posterior } from "../../trellis";
import { recordsTable } from "./tables";
import { formatNumber, MOST_ROWS, paragraph, stack, table, type Block } from "./html";

type AnyForecast = Forecast<string, unknown>;

const TEST_MEMBERS = "statistic,degreesOfFreedom,pValue,warnings";
const ROC_ROWS = 11;

/** Undefined if the value is no such result. */
export function resultBlock(value: unknown): Block | undefined {
  const items = Array.isArray(value) ? value : [value];
  if (items.length > 0 && items.every(isForecast)) return forecastBlock(items, Array.isArray(value));
  if (!isRecord(value)) return undefined;
  if (Array.isArray(value.table) && Array.isArray(value.fits) && value.fits.includes(value.best))
    return comparisonBlock(value as unknown as HmmComparison<unknown>);
  if (
    typeof value.area === "number" &&
    Array.isArray(value.points) &&
    "truePositiveRate" in Object(value.points[0])
  )
    return stack(
      paragraph(`with an area of ${formatNumber(value.area)}`, "ROC curve"),
      ...pointsBlocks(value.points),
    );
  if (typeof value.statistic === "number" && Object.keys(value).join() === TEST_MEMBERS)
    return testBlock(value as unknown as LikelihoodRatioTest);
  if (typeof value.best === "function" && typeof value.marginalArray === "function")
    return posteriorBlock(value as unknown as Posterior<string>);
}

/** A long curve's first rows would all lie in one corner. */
function pointsBlocks(points: Roc["points"]): Block[] {
  if (points.length <= MOST_ROWS) return [recordsTable(points)];
  const spread = range(ROC_ROWS).map((k) => points[Math.round((k * (points.length - 1)) / (ROC_ROWS - 1))]);
  return [
    recordsTable(spread),
    paragraph(`Showing ${ROC_ROWS} of ${plural(points.length, "point")}, from end to end.`),
  ];
}

function testBlock({ warnings, ...numbers }: LikelihoodRatioTest): Block {
  return stack(recordsTable([numbers]), ...warnings.map((warning) => paragraph(warning, "Warning:")));
}

function isForecast(value: unknown): value is AnyForecast {
  return isRecord(value) && isRecord(value.states) && typeof value.logLikelihood === "function";
}

type Cell = [column: string, value: unknown];

function expectedCells({ symbols = {}, mean, sd, streams = {} }: Expected<unknown>): Cell[] {
  return [
    ...namesOf(symbols).map((symbol): Cell => [`P(${symbol})`, symbols[symbol]]),
    ["mean", mean],
    ["sd", sd],
    ...namesOf(streams).flatMap((name) =>
      expectedCells(streams[name]).map(([column, value]): Cell => [`${name} ${column}`, value]),
    ),
  ];
}

function forecastBlock(forecasts: readonly AnyForecast[], isNumbered: boolean): Block {
  function cellsOf(forecast: AnyForecast, k: number): Cell[] {
    const { states } = forecast;
    const cells: Cell[] = [
      ["steps ahead", isNumbered ? k + 1 : undefined],
      ...namesOf(states).map((state): Cell => [`P(state ${state})`, states[state]]),
      ...expectedCells(forecast),
    ];
    return cells.filter(([, cell]) => cell !== undefined);
  }
  const rows = forecasts.slice(0, MOST_ROWS).map(cellsOf);
  return table(
    rows[0].map(([name]) => name),
    rows.map((row) => row.map(([, cell]) => cell)),
    { rowCount: forecasts.length },
  );
}

function comparisonBlock({ table: rows, fits, best }: HmmComparison<unknown>): Block {
  const collapsed = fits.filter((fit) => fit.collapsed.length > 0);
  const size = (fit: typeof best): string => {
    const { states, lags } = rows[fits.indexOf(fit)];
    return `${plural(states, "state")}${lags === undefined ? "" : ` and ${plural(lags, "lag")}`}`;
  };
  return stack(
    recordsTable(rows),
    paragraph(`${size(best)}.`, "Best by BIC:"),
    ...collapsed.map((fit) =>
      paragraph(
        `With ${size(fit)} a state has shrunk onto a few values, so that BIC can't be trusted.`,
        "Warning:",
      ),
    ),
  );
}

function posteriorBlock(posterior: Posterior<string>): Block {
  const { states: path, logProbability } = posterior.best();
  const marginals = posterior.marginals().slice(0, MOST_ROWS);
  const states = namesOf(marginals[0] ?? {});
  return stack(
    paragraph(`The best path has log-probability ${formatNumber(logProbability)}.`, "Posterior."),
    table(
      ["position", "best path", ...states.map((state) => `P(${state})`)],
      marginals.map((each, t) => [t, path[t], ...states.map((state) => each[state])]),
      { rowCount: path.length },
    ),
  );
}
