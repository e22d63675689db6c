// A console that prints as Node's does.
import { format, inspect } from "node-inspect-extracted";
import { padToWidth, textWidth } from "../../../checks/width";

type Write = (stream: "stdout" | "stderr", text: string) => void;

export function consoleOn(write: Write): Partial<Console> {
  const [counts, timers] = [new Map<string, number>(), new Map<string, number>()];
  let depth = 0;
  const printer =
    (stream: "stdout" | "stderr") =>
    (...values: unknown[]): void =>
      write(stream, `${format(...values).replace(/^/gm, "  ".repeat(depth))}\n`);
  const [log, error] = [printer("stdout"), printer("stderr")];
  function group(...values: unknown[]): void {
    if (values.length > 0) log(...values);
    depth++;
  }
  const timeLog = (label = "default"): void =>
    log(`${label}: ${(performance.now() - (timers.get(label) ?? NaN)).toFixed(3)}ms`);
  return {
    ...{ log, info: log, debug: log, error, warn: error, trace: error, group, groupCollapsed: group },
    ...{ timeLog, timeEnd: timeLog, time: (label = "default") => void timers.set(label, performance.now()) },
    groupEnd: () => void (depth = Math.max(0, depth - 1)),
    dir: (value, options) => log(inspect(value, options)),
    table: (rows, columns) => log(rows instanceof Object ? table(rows, columns) : rows),
    count: (label = "default") =>
      log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    countReset: (label = "default") => void counts.delete(label),
    assert(isTrue, ...values) {
      if (!isTrue) error(`Assertion failed${values.length > 0 ? `: ${format(...values)}` : ""}`);
    },
  };
}

function table(data: object, columns?: readonly string[]): string {
  const rows = data instanceof Map || data instanceof Set ? [...data.entries()] : Object.entries(data);
  const records = rows.map(([, row]) => (row instanceof Object ? row : { Values: row }));
  const names = columns ?? [...new Set(records.flatMap(Object.keys))];
  const cellText = (record: Record<string, unknown>, name: string): string =>
    name in record ? inspect(record[name], { depth: 0, maxArrayLength: 3, breakLength: Infinity }) : "";
  const lines = [
    ["(index)", ...names],
    ...records.map((record, n) => [String(rows[n][0]), ...names.map((name) => cellText(record, name))]),
  ];
  const widths = lines[0].map((_, k) =>
    lines.reduce((most, cells) => Math.max(most, textWidth(cells[k])), 0),
  );
  const rule = ([left, middle, right]: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [header, ...body] = lines.map(
    (cells) => `│ ${cells.map((cell, k) => padToWidth(cell, widths[k])).join(" │ ")} │`,
  );
  return [rule("┌┬┐"), header, rule("├┼┤"), ...body, rule("└┴┘")].join("\n");
}
