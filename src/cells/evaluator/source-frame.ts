// How an error points at a line of a cell.
import { textWidth } from "../../checks/width";

export const red = (text: string): string => `\x1b[31m${text}\x1b[0m`;
const cyan = (text: string): string => `\x1b[36m${text}\x1b[0m`;

/** "In[3], line 2" and that line, with a caret under the given columns, or the word there. Lines and columns count from 0. */
export function sourceFrame(
  place: string,
  source: string,
  line: number,
  caret: { column: number; width?: number },
): string {
  const text = (source.split(/\r\n|[\n\r\u2028\u2029]/)[line] ?? "").replaceAll("\t", " ");
  const frame = `${cyan(`${place}, line ${line + 1}`)}\n    ${text}`;
  const { column, width } =
    caret.width === undefined ? wordAt(text, caret.column) : { ...caret, width: caret.width };
  const marks = "^".repeat(Math.max(1, textWidth(text.slice(column, column + width))));
  return `${frame}\n    ${" ".repeat(textWidth(text.slice(0, column)))}${red(marks)}`;
}

function wordAt(text: string, column: number): { column: number; width: number } {
  const words = [...text.matchAll(/[\p{ID_Continue}$]+/gu)];
  const word = words.find(({ index, 0: { length } }) => index <= column && column <= index + length);
  return { column: word?.index ?? column, width: word?.[0].length ?? 1 };
}
