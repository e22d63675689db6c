import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { fail, list, plural } from "../../src/checks/errors";
import { readNotebook } from "../../src/formats/notebook/ipynb";
import { range } from "../../src/numerics/arrays";
import { answerCode, answersTo, isCheck, readAssignment, type Assignment } from "../../src/course/marking/assignment/assignment";
import { enterResults, openGradebook, TABLE } from "../../src/course/marking/gradebook";
import { findKey } from "../../src/course/marking/key";
import { Marker } from "../../src/course/marking/marker";
import { earnedBy, possibleIn } from "../../src/course/marking/marks";
import { findStudents } from "../../src/course/marking/submissions/students";
import { markStudent, type Result } from "../../src/course/marking/mark-student";

/** Each may take up to 1.5 GB. */
const MOST_AT_ONCE = 4;

/** A student's words must not steer the terminal. */
const say = (line: string): void => console.log(line.replace(/\p{Cc}/gu, " "));

/** Marks each submission by the checks of the lecturer's `notebook`. */
export async function grade(
  notebook: string,
  submissions: string[],
  { out, timeout }: { out: string; timeout: number },
): Promise<void> {
  const [assignment, sheet] = [
    readAssignment(readNotebook(notebook), notebook),
    basename(notebook, ".ipynb"),
  ];
  checkMarkable(assignment);
  const { students, passedOver } = findStudents(submissions, notebook);
  if (passedOver.length > 0)
    console.error(`Warning: these hold no notebook, and are not marked: ${list(passedOver)}`);
  openGradebook(
    out,
    sheet,
    students.map(({ name }) => name),
  );
  const marker = new Marker(assignment, await findKey(assignment), timeout);
  await warnOfBadChecks(assignment, marker);

  const results: Result[] = [];
  const waiting = students.entries();
  async function markWaiting(): Promise<void> {
    for (const [n, student] of waiting) {
      const { marks, problem } = (results[n] = await markStudent(student, assignment, marker));
      say(`${student.name}: ${earnedBy(marks)} of ${possibleIn(marks)}${problem ? `. ${problem}` : ""}`);
    }
  }
  await Promise.all(range(Math.min(MOST_AT_ONCE, availableParallelism())).map(markWaiting));
  const notes = [
    ...results.flatMap(({ student, notes }) => notes.map((note) => `${student}: ${note}`)),
    ...enterResults(out, sheet, results),
  ];
  if (notes.length > 0) ["To look at:", ...notes.map((note) => `  ${note}`)].forEach(say);
  console.log(`Marked ${plural(results.length, "submission")}. The marks are in ${join(out, TABLE)}`);
}

function checkMarkable({ file, slots }: Assignment): void {
  if (!slots.some(({ role }) => role === "exercise"))
    fail('no code cell has the tag "exercise", so there is nothing to mark');
  const early = slots.find((slot) => isCheck(slot) && slot.exercise < 0);
  if (early) fail(`${early.name} is a check, but no cell above it has the tag "exercise"`);
  if (!slots.some((slot) => isCheck(slot) && slot.calls.length > 0))
    fail(`${file} has no cell with the tag "check" or "hidden-check" that calls checkAnswer`);
}

/** The starters should earn nothing, and the lecturer's own answers everything. */
async function warnOfBadChecks(assignment: Assignment, marker: Marker): Promise<void> {
  const [unsolved, solved] = await Promise.all([marker.markOwn(false), marker.markOwn(true)]);
  solved.forEach(({ verdicts, lessonFaults: [first] }, k) => {
    if (first) console.error(`Warning: a student's process lacks something that yours has. ${first.fault}`);
    const isAnswered = answersTo(assignment, k).flatMap(answerCode).length > 0;
    const mistake = isAnswered && verdicts.find((each) => each.mistake)?.mistake;
    if (mistake)
      console.error(`Warning: your own answer to exercise ${k + 1} fails when it is marked. ${mistake}`);
    if (unsolved[k].earned > 0)
      console.error(`Warning: exercise ${k + 1} earns ${unsolved[k].earned} as it is handed out.`);
  });
}
