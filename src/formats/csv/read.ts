import { dataTable, type DataTable } from "../../tables/data-table";
import { withMissing } from "../../tables/missing";
import { givenText, readMarkedText, THE_TEXT, withoutMark } from "../text";
import { readOrAdvise } from "./advice";
import { readGrid, type Grid } from "./grid";
import { isGuardedFile, unguarded } from "./guard";
import { checkCsvOptions, type CsvFile, type CsvOptions } from "./options";
import { detectSeparator } from "./separator";
import { sourceOf } from "./source";
import { checkNoStrayRows } from "./stray-rows";

/** Reads a table whose first row names the columns. Commas, semicolons or tabs separate the values. */
export function readCsv(path: string, options: CsvOptions = {}): DataTable {
  checkCsvOptions(options);
  return tableIn(readMarkedText(path, options.encoding), path, options);
}

/** As `readCsv`, from the text itself. */
export function parseCsv(text: string, options: CsvOptions = {}): DataTable {
  checkCsvOptions(options);
  return tableIn(givenText(text), THE_TEXT, options);
}

function tableIn(marked: string, path: string, options: CsvOptions): DataTable {
  const whole = withoutMark(marked).replace(/\r\n?/g, "\n");
  // Excel takes a first line such as "sep=;" as the file's separator.
  const declared = /^"?sep=([,;\t|])"?[,;\t]*$/i.exec(whole.slice(0, whole.indexOf("\n")))?.[1];
  const text = declared ? blanked(whole, new Set([1])) : whole;
  const isGuarded = isGuardedFile(marked);

  function read(options: CsvOptions, lines?: number): Grid {
    const { thousands, decimal = thousands === "." ? "," : ".", missing, skipLines } = options;
    const format = {
      decimal,
      thousands,
      missing: Array.isArray(missing) ? [...missing] : undefined,
      unescape: isGuarded ? unguarded : undefined,
    };
    const file: CsvFile = { path, options, format, isGuarded };
    const kept = blanked(lines ? text.split("\n", lines).join("\n") : text, new Set(skipLines));
    const grid = readGrid(file, kept, options.separator ?? declared ?? detectSeparator(kept, file));
    checkNoStrayRows(grid);
    return grid;
  }
  const grid = readOrAdvise(read, options, text, path);
  const source = sourceOf(grid);
  const columns = grid.names.map((name, k) => ({ source, name, format: grid.format, cells: grid.cells[k] }));
  return dataTable(withMissing({ source, columns, length: grid.lines.length }, options.missing));
}

/** The text with some lines made blank, so that the others keep their numbers. */
function blanked(text: string, lines: ReadonlySet<number>): string {
  let line = 0;
  return lines.size === 0
    ? text
    : text.replace(/[^\n]*\n?/g, (content) => (lines.has(++line) ? "\n" : content));
}
