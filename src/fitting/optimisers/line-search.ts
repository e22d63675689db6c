/** The loss, and its slope along the search direction, after a step of some length. */
export interface Trial {
  readonly step: number;
  readonly loss: number;
  readonly slope: number;
}

/** A step must lower the loss by at least this share of what the slope predicts (Armijo's condition)… */
export const SUFFICIENT_DECREASE = 1e-4;
/** …and must bring the slope down to this share of what it was. */
const CURVATURE = 0.9;
export const MOST_TRIALS = 40;

/**
 * Finds a step that meets both conditions (the strong Wolfe conditions), and is the last one tried.
 * Undefined if there is none to be found.
 */
export async function wolfeSearch(
  start: Trial,
  attempt: (step: number) => Promise<Trial>,
): Promise<Trial | undefined> {
  // A good step lies between `best` and `bound`. Until there is a bound, the step keeps growing.
  let best = start;
  let bound: Trial | undefined;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const trial = await attempt(bound ? interpolate(best, bound) : 4 * best.step || 1);
    const decreases =
      trial.loss <= start.loss + SUFFICIENT_DECREASE * trial.step * start.slope && trial.loss < best.loss;
    if (decreases && Math.abs(trial.slope) <= -CURVATURE * start.slope) return trial;
    if (!decreases) bound = trial;
    else {
      if (trial.slope * (trial.step - best.step) > 0) bound = best;
      best = trial;
    }
  }
}

/** The lowest point of the parabola through a's loss and slope and b's loss, kept away from both ends. */
function interpolate(a: Trial, b: Trial): number {
  const predicted = a.slope * (b.step - a.step);
  const share = -predicted / (2 * (b.loss - a.loss - predicted));
  return a.step + Math.min(0.9, Math.max(0.1, share || 0)) * (b.step - a.step);
}
