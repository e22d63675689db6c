import type { Watcher } from "../fitting/train";
import { outcomeOf } from "./draw/models";
import { currentHost, uniqueId } from "./host";
import { formatNumber } from "./draw/html";
import { PROGRESS } from "./mime";

const QUIET_MILLISECONDS = 500;
const REDRAW_MILLISECONDS = 100;
const WIDTH = 20;

/** One line that follows a fit once it has lasted half a second, and ends as a summary. */
export function progressBar(name: string): Watcher {
  const write = lineWriter();
  let nextDraw = performance.now() + QUIET_MILLISECONDS;
  let isShown = false;
  return {
    update({ iteration, loss }, maxIterations, stage) {
      if (performance.now() < nextDraw) return;
      nextDraw = performance.now() + REDRAW_MILLISECONDS;
      isShown = true;
      const bar = "█".repeat(Math.ceil((WIDTH * iteration) / maxIterations)).padEnd(WIDTH, "░");
      const where = `${stage ? `${stage}, ` : ""}iteration ${iteration}`;
      write(`${name} ${bar} ${where}, loss ${formatNumber(loss)}`, false);
    },
    finish(fit) {
      const ending = fit ? `${outcomeOf(fit)} Loss ${formatNumber(fit.loss)}.` : "Stopped before the end.";
      if (isShown) write(`${name}: ${ending}`, true);
    },
  };
}

/** Each call replaces the line before. A pipe or a log file gets nothing. */
function lineWriter(): (line: string, isLast: boolean) => void {
  const host = currentHost();
  const terminal = globalThis.process?.stderr;
  let id: string | undefined;
  return (line, isLast) => {
    if (host) {
      const update = id !== undefined;
      id ??= uniqueId();
      host.display({ "text/plain": line }, { id, update, metadata: { [PROGRESS]: true } });
    } else if (terminal?.isTTY) {
      // A line that wrapped could not be erased.
      terminal.write(`\r\x1b[K${isLast ? `${line}\n` : line.slice(0, (terminal.columns || 80) - 1)}`);
    }
  };
}
