// A student's page of feedback. It has no script, and shows no right answer and nothing of a hidden check but its hint.
import { escape } from "../markup/html";
import type { Result } from "./mark-student";
import { earnedBy, possibleIn, type Marked } from "./marks";

const MOST_CHARACTERS = 20_000;

const STYLE = `
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { display: flex; justify-content: space-between; margin-top: 2rem; border-bottom: 1px solid #8886; font-size: 1.2rem; }
pre { padding: 0.7rem; white-space: pre-wrap; border-radius: 4px; background: #8882; font-size: 0.85rem; }
ul { padding: 0; list-style: none; }
li, .fault { margin: 0.5rem 0; padding-left: 0.7rem; border-left: 4px solid #d55e00; }
li.right { border-color: #009e73; }`;

function text(value: string): string {
  const shown = value.length > MOST_CHARACTERS ? `${value.slice(0, MOST_CHARACTERS)}…` : value;
  return escape(shown.toWellFormed());
}

export function feedbackPage({ student, marks, notes, problem }: Result, assignment: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(student)}: ${text(assignment)}</title>
<style>${STYLE}</style>
<main>
<h1>${text(student)}</h1>
<p>${text(assignment)}: <strong>${earnedBy(marks)} of ${possibleIn(marks)}</strong></p>
${notes.map((note) => `<p class="fault">${text(note)}</p>`).join("\n")}
${problem ? `<p class="fault">${text(problem)}</p>` : marks.map(exerciseSection).join("\n")}
</main>
</html>
`;
}

function exerciseSection({ earned, possible, cells, verdicts, lessonFaults }: Marked, k: number): string {
  const work = cells.map(
    ({ source, isAdded, fault }) =>
      `${isAdded ? "<p>Code that you added:</p>" : ""}<pre>${text(source)}</pre>${fault ? `<p class="fault">${text(fault)}</p>` : ""}`,
  );
  const checks = verdicts.map(({ isHidden, points, hint, mistake }) => {
    const heading = `${mistake ? "✗" : "✓"} ${isHidden ? "Hidden check" : "Check"}: ${mistake ? 0 : points} of ${points}.`;
    return `<li${mistake ? "" : ' class="right"'}><strong>${heading}</strong> ${text(mistake && isHidden ? hint && `Hint: ${hint}` : (mistake ?? ""))}</li>`;
  });
  return [
    `<h2><span>Exercise ${k + 1}</span> <span>${earned} of ${possible}</span></h2>`,
    ...(cells.some(({ isAdded }) => !isAdded) ? [] : ["<p>This exercise's cell is missing or empty.</p>"]),
    ...lessonFaults
      .slice(0, 1)
      .map(
        ({ isHidden, fault }) =>
          `<p class="fault">${isHidden ? "The setup of a hidden check failed." : text(fault)}</p>`,
      ),
    ...work,
    checks.length > 0
      ? `<ul>${checks.join("\n")}</ul>`
      : "<p>This exercise has no check, so it is not marked here.</p>",
  ].join("\n");
}
