import { isRecord } from "../../src/checks/arguments";
import { joinText, type Output } from "../../src/formats/notebook/cells";
import { CONTROLS, PLOTLY, PROGRESS, SNAPSHOT, VERDICT } from "../../src/display/mime";
import { asSaved } from "../../src/formats/notebook/streams";

/** What a cell's outputs say, one line for each value, without anything that changes from run to run. */
export function comparableLines(outputs: readonly Output[]): string[] {
  const lasting = asSaved(outputs.filter((output) => !output.metadata?.[PROGRESS]));
  return lasting.flatMap(({ output_type, name, text, data = {}, ename, evalue }, place) => {
    const where = `output ${place + 1}`;
    if (output_type === "stream") return valueLines(`${where}, ${name}`, joinText(text));
    if (output_type === "error") return [`${where}, error: ${ename}: ${evalue}`];
    // Plain text comes first, since a difference is easiest to read there.
    const types = Object.keys(data).sort(
      (a, b) => Number(b === "text/plain") - Number(a === "text/plain") || (a < b ? -1 : 1),
    );
    return types.flatMap((type) => {
      if (type === SNAPSHOT && PLOTLY in data) return [];
      // Its text says the same, and a saved notebook may have only that.
      if (type === VERDICT) return [];
      const value = type === CONTROLS ? { ...(data[type] as object), id: undefined } : data[type];
      return valueLines(`${where}, ${type}`, type.endsWith("json") ? value : joinText(value));
    });
  });
}

function valueLines(where: string, value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item, k) => valueLines(`${where}[${k}]`, item));
  if (isRecord(value))
    return Object.keys(value)
      .sort()
      .flatMap((key) => valueLines(`${where}.${key}`, value[key]));
  return value === undefined
    ? []
    : String(value)
        .split("\n")
        .map((line) => `${where}: ${line}`);
}

const NUMBER = /(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/;

/** The first line on which two runs differ by more than rounding. */
export function firstDifference(
  saved: readonly string[],
  fresh: readonly string[],
): { saved?: string; fresh?: string } | undefined {
  for (let k = 0; k < Math.max(saved.length, fresh.length); k++) {
    if (saved[k] !== fresh[k] && !differOnlyInRounding(saved[k] ?? "", fresh[k] ?? ""))
      return { saved: saved[k], fresh: fresh[k] };
  }
}

function differOnlyInRounding(a: string, b: string): boolean {
  const [left, right] = [a.split(NUMBER), b.split(NUMBER)];
  return (
    left.length === right.length &&
    left.every((part, k) => part === right[k] || (k % 2 === 1 && areClose(part, right[k])))
  );
}

/** Within a relative 1e-9; or by one in the last place, if that is the sixth digit or later. Counts must match. */
function areClose(a: string, b: string): boolean {
  if (![a, b].some((text) => /[.e]/.test(text))) return false;
  const size = Math.max(Math.abs(Number(a)), Math.abs(Number(b)));
  const unit = Math.min(lastPlace(a), lastPlace(b));
  return Math.abs(Number(a) - Number(b)) <= Math.max(1e-9 * size, unit <= 1e-5 * size ? 1.01 * unit : 0);
}

function lastPlace(number: string): number {
  const [digits, exponent = "0"] = number.split("e");
  return 10 ** (Number(exponent) - (digits.split(".")[1]?.length ?? 0));
}
