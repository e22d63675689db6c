// Running a student's work among the lecturer's cells, in a process of its own.
import type { Outcome, Processes, RunCell, Supplies } from "./processes";

/** One cell of a student's run. */
export interface Step {
  /** The lecturer's cell that this is, or that it follows. */
  readonly place: number;
  readonly kind: "lesson" | "check" | "exercise" | "added";
  readonly source: string;
  readonly seconds: number;
  /** Why it is no longer run: it once took the process with it. For single checks, the same by their number. */
  end?: string;
  readonly ends: Map<number, string>;
}

export type Outcomes = ReadonlyMap<Step, Outcome>;

/** After this many, the rest of a student's added cells are left out. */
const MOST_FATAL_ADDED = 3;

/** When a step takes the process with it, the run starts again without that one. */
export async function runSteps(
  steps: readonly Step[],
  supplies: Supplies,
  processes: Processes,
): Promise<Outcomes> {
  for (;;) {
    const outcomes = await processes.confined(supplies, (run) => runOnce(steps, supplies, run));
    const fatal = steps.find((step) => outcomes.get(step)?.end);
    if (!fatal) return outcomes;
    blame(steps, fatal, outcomes.get(fatal) as Outcome);
    const added = steps.filter(({ kind }) => kind === "added");
    if (added.filter((step) => step.end).length >= MOST_FATAL_ADDED)
      for (const step of added.filter((each) => !outcomes.has(each)))
        step.end ??= "too many added cells had to be stopped before it";
  }
}

function blame(steps: readonly Step[], fatal: Step, { end, call }: Outcome): void {
  const isOneCheck =
    fatal.kind === "check" && call !== undefined && !fatal.ends.has(call) && fatal.ends.size < 10;
  if (isOneCheck) return void fatal.ends.set(call, end as string);
  const isOwn = (step: Step): boolean => !step.end && (step.kind === "exercise" || step.kind === "added");
  // The lecturer's cells run well by themselves, so the student's last one is to blame.
  const culprit =
    fatal.kind === "lesson" ? (steps.slice(0, steps.indexOf(fatal)).findLast(isOwn) ?? fatal) : fatal;
  culprit.end = culprit === fatal ? end : `after it, a cell of the lesson failed: ${end}`;
}

/** Goes as far as the first step that ends the process. */
async function runOnce(steps: readonly Step[], { modules }: Supplies, run: RunCell): Promise<Outcomes> {
  const outcomes = new Map<Step, Outcome>();
  for (const step of steps.filter((each) => !each.end)) {
    const reports = step.kind === "check" ? "answers" : undefined;
    const order = { source: step.source, files: modules, reports, skip: [...step.ends.keys()] } as const;
    outcomes.set(step, await run(order, step.seconds));
    if (outcomes.get(step)?.end) break;
  }
  return outcomes;
}
