import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { fail } from "../../src/checks/errors";
import { cellName, hasTag, joinText, type Cell, type Notebook } from "../../src/formats/notebook/cells";
import { KernelClient, type Exchange } from "./client";
import { asSaved, OutputRecorder } from "./outputs";

export interface ExecuteOptions {
  /** The kernel's working folder. */
  folder: string;
  /** For each cell, in seconds. */
  timeout: number;
  /** Starts a kernel other than ours. */
  command?: readonly string[];
}

/** A copy of the notebook with the outputs of a fresh kernel. Throws, naming the cell, if one fails. */
export async function executeNotebook(
  notebook: Notebook,
  { folder, timeout, command }: ExecuteOptions,
): Promise<Notebook> {
  const kernel = await KernelClient.start(folder, command);
  const recorder = new OutputRecorder();
  const cells: Cell[] = [];
  try {
    for (const [place, cell] of notebook.cells.entries()) {
      if (hasTag(cell, "skip-execution")) {
        cells.push(cell);
        continue;
      }
      const exchange = await runCell(kernel, cell, timeout).catch((error) =>
        fail(`${cellName(cell, place)} ${error.message}`),
      );
      const execution_count = (exchange?.reply?.content.execution_count as number | undefined) ?? null;
      cells.push(
        cell.cell_type === "code"
          ? { ...cell, execution_count, outputs: recorder.record(exchange?.published ?? []) }
          : cell,
      );
    }
  } finally {
    await kernel.stop();
  }
  return {
    ...notebook,
    metadata: { ...notebook.metadata, language_info: kernel.languageInfo },
    cells: cells.map((cell) => (cell.outputs ? { ...cell, outputs: asSaved(cell.outputs) } : cell)),
  };
}

async function runCell(kernel: KernelClient, cell: Cell, timeout: number): Promise<Exchange | undefined> {
  const code = joinText(cell.source);
  if (cell.cell_type !== "code" || code.trim() === "") return undefined;
  const exchange = await Promise.race([
    kernel.execute(code, { stop_on_error: false }).catch((error) => fail(`failed: ${error.message}`)),
    sleep(Math.min(timeout * 1000, 2 ** 31 - 1), undefined, { ref: false }),
  ]);
  if (!exchange) fail(`timed out after ${timeout} s. Use --timeout to allow more.`);
  const { status, traceback = [] } = exchange.reply?.content ?? {};
  if (status === "ok" || hasTag(cell, "raises-exception")) return exchange;
  return fail(`failed:\n${stripVTControlCharacters((traceback as string[]).join("\n"))}`);
}
