// Jupyter's .ipynb format, version 4.
import { isRecord } from "../checks/arguments";
import { fail } from "../checks/errors";
import { decodeFile } from "./text";

/** The file may hold any long text as a list of lines. */
export type Text = string | string[];

export interface Output {
  output_type: string;
  name?: string;
  text?: Text;
  data?: Record<string, unknown>;
  metadata?: Record<string, unknown>;
  execution_count?: number | null;
  ename?: string;
  evalue?: string;
  traceback?: string[];
}

export interface Cell {
  cell_type: string;
  source: Text;
  metadata?: { tags?: string[] };
  execution_count?: number | null;
  outputs?: Output[];
}

export interface Notebook {
  cells: Cell[];
  metadata?: { kernelspec?: { language?: string; name?: string }; language_info?: object };
  nbformat: number;
}

export function textOf(text: unknown): string {
  return Array.isArray(text) ? text.join("") : String(text ?? "");
}

export function hasTag(cell: Cell, tag: string): boolean {
  return Array.isArray(cell.metadata?.tags) && cell.metadata.tags.includes(tag);
}

export function readNotebook(path: string): Notebook {
  const text = decodeFile(path, "utf-8", "It is not a notebook, or is damaged.");
  let notebook;
  try {
    notebook = JSON.parse(text);
  } catch (error) {
    fail(`${path} is not a notebook, or is damaged: ${(error as Error).message}`);
  }
  if (!isRecord(notebook) || notebook.nbformat !== 4 || !Array.isArray(notebook.cells))
    fail(`${path} is not a notebook of format version 4`);
  const damaged = notebook.cells.findIndex((cell) => !isCell(cell));
  if (damaged >= 0)
    fail(
      `${path}: cell ${damaged + 1} is damaged; it needs a cell_type, a source, and a list for any outputs`,
    );
  return notebook as unknown as Notebook;
}

function isCell(cell: unknown): boolean {
  if (!isRecord(cell) || typeof cell.cell_type !== "string") return false;
  const { source, outputs = [] } = cell;
  return (
    [source].flat().every((line) => typeof line === "string") &&
    Array.isArray(outputs) &&
    outputs.every(isRecord)
  );
}

/** As Jupyter writes it, with sorted keys and one space of indent, so that the two agree in a diff. */
export function notebookJson(notebook: Notebook): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return `${JSON.stringify(notebook, sorted, 1)}\n`;
}
