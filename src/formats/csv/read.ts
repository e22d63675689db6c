import { givenText, readMarkedText, THE_TEXT, withoutMark } from "../text";
import { readOrAdvise } from "./advice";
import { withMissing, type Grid } from "../../tables/columns";
import { readGrid } from "./grid";
import { isGuardedFile } from "./guard";
import { checkCsvOptions, type CsvOptions, type Source } from "./options";
import { detectSeparator } from "./separator";
import { checkNoStrayRows } from "./stray-rows";
import { dataTable, type DataTable } from "../../tables/data-table";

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
      isGuarded,
    };
    const source: Source = { path, options, format };
    const kept = blanked(lines ? text.split("\n", lines).join("\n") : text, new Set(skipLines));
    const grid = readGrid(source, kept, options.separator ?? declared ?? detectSeparator(kept, source));
    checkNoStrayRows(grid);
    return grid;
  }
  return dataTable(withMissing(readOrAdvise(read, options, text, path), options.missing));
}

/** The text with some lines made blank, so that the others keep their numbers. */
function blanked(text: string, lines: ReadonlySet<number>): string {
  let line = 0;
  return lines.size === 0
    ? text
    : text.replace(/[^\n]*\n?/g, (content) => (lines.has(++line) ? "\n" : content));
}
