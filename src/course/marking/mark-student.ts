// One student's mark, from all that they handed in.
import { fail, list, TrelliumError } from "../../checks/errors";
import { parseNotebook } from "../../formats/notebook/ipynb";
import type { Assignment } from "./assignment/assignment";
import type { Marker } from "./marker";
import { earnedBy, type Marked } from "./marks";
import { isNotebook, type Student } from "./submissions/students";
import { isZip, type Upload } from "./submissions/uploads";
import { findWork, type Work } from "./submissions/work";

export interface Result {
  readonly student: string;
  readonly marks: readonly Marked[];
  /** What was set aside, or looks wrong. */
  readonly notes: readonly string[];
  /** Why nothing could be marked. */
  readonly problem?: string;
}

const [MOST_NOTEBOOKS, MOST_ADDED_CELLS] = [5, 1000];

/** Nothing says for sure which of several notebooks was meant, so the best one counts. */
export async function markStudent(
  { name, uploads }: Student,
  assignment: Assignment,
  marker: Marker,
): Promise<Result> {
  const nameOf = ({ names }: Upload): string => names.slice(Math.min(1, names.length - 1)).join("/");
  const read = uploads
    .filter((upload) => isNotebook(upload) || isZip(nameOf(upload)))
    .map((upload) => ({ upload, work: readWork(upload, assignment) }));
  const sound = read.flatMap(({ upload, work }) => (typeof work === "string" ? [] : { upload, work }));
  if (sound.length === 0) {
    const problem =
      read.map(({ work }) => work).join(". ") ||
      `No notebook was handed in, only ${list(uploads.map(nameOf))}`;
    return { student: name, marks: marker.markNothing(), notes: [], problem };
  }
  const marked = [];
  const likeliest = sound.toSorted((a, b) => Number(a.work.isOtherSheet) - Number(b.work.isOtherSheet));
  for (const each of likeliest.slice(0, MOST_NOTEBOOKS))
    marked.push({ ...each, marks: await marker.mark(each.work.pieces) });
  const { upload, work, marks } = marked.reduce((best, each) =>
    earnedBy(each.marks) > earnedBy(best.marks) ? each : best,
  );
  const others = uploads.filter(
    (other) => other !== upload && (isNotebook(other) || /\.([jt]s|zip)$/i.test(nameOf(other))),
  );
  const choice =
    others.length > 0 ? [`The mark is for ${nameOf(upload)}. Set aside: ${list(others.map(nameOf))}.`] : [];
  const stopped = marks.flatMap(({ cells }, k) =>
    cells.some(({ isStopped }) => isStopped)
      ? `A cell of exercise ${k + 1} had to be stopped, and the rest ran without it.`
      : [],
  );
  return { student: name, marks, notes: [...choice, ...work.notes, ...stopped] };
}

/** The student's work, or why there is none. */
function readWork(upload: Upload, assignment: Assignment): Work | string {
  const name = upload.names[upload.names.length - 1];
  try {
    const { cells } = parseNotebook(new TextDecoder().decode(upload.read()), name);
    if (cells.length > assignment.slots.length + MOST_ADDED_CELLS)
      fail(`${name} has ${cells.length} cells, and the limit is ${MOST_ADDED_CELLS} more than the handout's`);
    const work = findWork(assignment, cells);
    return work.pieces.length + work.notes.length > 0 ? work : `${name} has none of the exercises' cells`;
  } catch (error) {
    if (error instanceof RangeError) return `${name} has code that is nested too deeply to read`;
    if (!(error instanceof TrelliumError) && !(error as NodeJS.ErrnoException).syscall) throw error;
    return (error as Error).message;
  }
}
