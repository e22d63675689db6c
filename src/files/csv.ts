import { checkOptions } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { dataTable, type DataTable, type Row } from "./table";
import { readText } from "./text";

/** Reads a table whose first row names the columns. Commas, semicolons or tabs separate the values. */
export function readCsv(path: string, options: { encoding?: string } = {}): DataTable {
  checkOptions("readCsv", options, ["encoding"]);
  const [header, ...rows] = parseRows(path, readText(path, options.encoding));
  if (!header) fail(`${path} is empty; its first line should name the columns`);
  const columns = header.cells.slice(0, header.cells.findLastIndex((name) => name !== "") + 1);
  const repeated = columns.find((name, place) => columns.indexOf(name) < place);
  if (repeated !== undefined) fail(`${path}, line ${header.line}: two columns are named ${quote(repeated)}`);
  for (const { line, cells } of rows) {
    if (cells.length < columns.length || cells.slice(columns.length).some((cell) => cell !== "")) {
      fail(
        `${path}, line ${line} has ${cells.length} values, but line ${header.line} names ${columns.length} columns. The names must come first, and a value that holds the separator must be in quotes.`,
      );
    }
  }
  return dataTable(path, columns, rows);
}

function parseRows(path: string, text: string): Row[] {
  const { parse } = require("csv-parse/sync") as typeof import("csv-parse/sync");
  const rows: Row[] = [];
  try {
    parse(text.replace(/\r\n?/g, "\n"), {
      delimiter: separatorOf(text),
      trim: true,
      relax_column_count: true,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell !== ""))
          rows.push({ line: lines, cells: cells.map((cell) => cell.trim()) });
        return null;
      },
    });
  } catch (error) {
    fail(`${path}: ${(error as Error).message}`);
  }
  return rows;
}

/** The separator that the first line uses most, outside quotes. */
function separatorOf(text: string): string {
  const header = (/^.*\S.*$/m.exec(text)?.[0] ?? "").replace(/"[^"]*"/g, "");
  return [",", ";", "\t"].reduce((best, each) =>
    header.split(each).length > header.split(best).length ? each : best,
  );
}
