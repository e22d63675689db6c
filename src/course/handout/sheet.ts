// One notebook on its way into a handout.
import { join } from "node:path";
import { fail } from "../../checks/errors";
import {
  cellName,
  isTagged,
  isWithheld,
  joinText,
  languageOf,
  type Cell,
  type Notebook,
  type Output,
} from "../../formats/notebook/cells";
import { shownOutputs } from "../site/cells/renderer";
import { readSource } from "../sources/read-source";
import { checkNoSolutionMarks } from "../sources/check-tags";
import { executeNotebook } from "../../../kernel-setup/runner/execute";
import { Snapshots } from "../../../kernel-setup/runner/snapshots";
import { readAssignment, type Assignment, type Slot } from "../marking/assignment/assignment";
import { findKey, type Key } from "../marking/key";
import { Marker } from "../marking/marker";
import { usesOf, type Uses } from "../marking/materials";
import { homeIn, type Home } from "../marking/assignment/modules";
import { inScratch } from "../../../kernel-setup/marking/scratch";
import { checkSealable, isOpenCheck, sealedCode } from "./sealing";

const [CELL_SECONDS, STARTER_SECONDS] = [300, 10];

export interface Sheet {
  readonly home: Home;
  readonly notebook: Notebook;
  readonly assignment: Assignment;
}

export interface SealedSheet extends Sheet {
  /** Of each cell, as students get it. */
  readonly code: readonly string[];
  readonly uses: Uses;
}

/** Refuses whatever can be told without a run. */
export function readSheet(folder: string, path: string): Sheet {
  const file = join(folder, path);
  const notebook = readSource(file);
  const assignment = readAssignment(notebook, file);
  checkNoSolutionMarks(notebook.cells, file);
  checkSealable(assignment);
  return { home: homeIn(folder, file), notebook, assignment };
}

export async function sealSheet(sheet: Sheet): Promise<SealedSheet> {
  const { home, assignment } = sheet;
  const hasHidden = assignment.slots.some(({ role, calls }) => role === "hidden-check" && calls.length > 0);
  const key = hasHidden || assignment.slots.some(isOpenCheck) ? await findKey(assignment) : undefined;
  if (key && hasHidden) await checkHiddenOnesFail(assignment, key);
  const code = sealedCode(assignment, key);
  return { ...sheet, code, uses: usesOf(home, assignment.slots, code, key) };
}

async function checkHiddenOnesFail(assignment: Assignment, key: Key): Promise<void> {
  const marks = await new Marker(assignment, key, STARTER_SECONDS).markOwn(false);
  const passed = marks.findIndex(
    ({ verdicts }) => verdicts.length > 0 && !verdicts.some(({ mistake }) => mistake),
  );
  if (passed >= 0) refuseSolved(assignment, passed);
}

function refuseSolved({ file, slots }: Assignment, exercise: number): never {
  const slot = slots.find(
    ({ role, exercise: own }) => own === exercise && (role === "exercise" || role === "check"),
  ) as Slot;
  return fail(
    `${file}, ${slot.name} already passes its check, so it would hand out the answer. Leave a starter with the tag "exercise", and move the answer to a cell with the tag "answer".`,
  );
}

/** `files` are those that students get. */
export async function studentsCopy(
  sheet: SealedSheet,
  files: readonly string[],
  warn: (warning: string) => void,
): Promise<Notebook> {
  const { notebook, assignment, code } = sheet;
  const slots = assignment.slots.filter(({ cell }) => !isWithheld(cell));
  const given = slots.map((slot) =>
    slot.calls.length > 0 ? { ...slot.cell, source: code[assignment.slots.indexOf(slot)] } : slot.cell,
  );
  // Any output may show what a withheld cell computed, or what an exercise gave when it was solved.
  const mayTell = assignment.slots.some(
    ({ role, cell }) => role !== "text" && role !== "lesson" && cell.cell_type === "code",
  );
  const fresh = mayTell ? await runAfresh({ ...notebook, cells: given }, sheet.home, files) : given;
  checkUnsolved(assignment, slots, fresh);
  const cells = given.map((cell, k) =>
    mayTell ? withOutputs(cell, fresh[k], `${assignment.file}, ${cellName(cell, k)}`, warn) : cell,
  );
  // Widgets keep their outputs in the metadata.
  const metadata = { ...notebook.metadata, widgets: undefined };
  return {
    ...notebook,
    metadata,
    cells: cells.map((cell) => (cell.outputs ? { ...cell, outputs: shownOutputs(cell) } : cell)),
  };
}

async function runAfresh(notebook: Notebook, home: Home, files: readonly string[]): Promise<Cell[]> {
  const outputsOf = (cells: readonly Cell[]): Output[] => cells.flatMap(({ outputs = [] }) => outputs);
  const cleared = notebook.cells.map((cell) =>
    cell.outputs ? { ...cell, outputs: [], execution_count: null } : cell,
  );
  if (languageOf(notebook) !== "typescript") return cleared;
  const cells = cleared.map((cell) =>
    isTagged(cell, "skip-execution")
      ? { ...cell, metadata: { tags: ["skip-execution"] } }
      : { ...cell, metadata: { tags: ["raises-exception"] } },
  );
  const fresh = await inScratch({ ...home, files }, (scratch) =>
    executeNotebook({ ...notebook, cells }, { folder: join(scratch, home.folder), timeout: CELL_SECONDS }),
  );
  const snapshots = new Snapshots();
  await snapshots.addTo(outputsOf(fresh.cells), outputsOf(notebook.cells)).finally(() => snapshots.close());
  return fresh.cells;
}

/** `cells` are the `slots` as they ran for a student who has done nothing. */
function checkUnsolved(assignment: Assignment, slots: readonly Slot[], cells: readonly Cell[]): void {
  const passesIn = ({ outputs = [] }: Cell): number =>
    outputs.filter(({ data }) => joinText(data?.["text/plain"]).startsWith("✓ Correct")).length;
  for (const exercise of new Set(slots.map((slot) => slot.exercise))) {
    const places = [...slots.keys()].filter(
      (k) => slots[k].exercise === exercise && slots[k].role === "check" && slots[k].calls.length > 0,
    );
    if (places.length > 0 && places.every((k) => passesIn(cells[k]) >= slots[k].calls.length))
      refuseSolved(assignment, exercise);
  }
}

/** A cell that needs an exercise to be solved first is handed out with no error showing. */
function withOutputs(
  cell: Cell,
  { outputs, execution_count }: Cell,
  where: string,
  warn: (warning: string) => void,
): Cell {
  if (!outputs) return cell;
  const error = isTagged(cell, "raises-exception")
    ? undefined
    : outputs.find(({ output_type }) => output_type === "error");
  if (error && !isTagged(cell, "exercise") && !isTagged(cell, "check"))
    warn(`${where} fails without the cells and files that students don't get: ${error.evalue}`);
  return { ...cell, execution_count, outputs: error ? [] : outputs };
}
