// An apostrophe keeps text as it is: a spreadsheet won't run it, and `readCsv` won't trim it or take it as missing.
import { BYTE_ORDER_MARK } from "../text";
import { USUAL_MISSING } from "../../tables/cells";

/** Some spreadsheets skip spaces before they look for a formula, and some take the full-width signs. */
const FORMULA_OR_PADDED = /^[\s=+\-@＝＋－＠]|\s$/;

/** Text that looks guarded already needs a guard too, or it would lose its own apostrophe. */
function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  return FORMULA_OR_PADDED.test(bare) || USUAL_MISSING.includes(bare);
}

export function guarded(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function hasGuard(cell: string): boolean {
  return cell.startsWith("'") && needsGuard(cell);
}

export function unguarded(cell: string): string {
  return hasGuard(cell) ? cell.slice(1) : cell;
}

/** `writeCsv` starts with a byte order mark and quotes every name. In other files an apostrophe is text. */
export function isGuardedFile(text: string): boolean {
  return text.startsWith(BYTE_ORDER_MARK) && /^(?:"[^"]*",?)+\r?\n/.test(text.slice(1));
}
