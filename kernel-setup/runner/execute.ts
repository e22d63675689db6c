import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { OutputList } from "../../src/cells/recorder/output-list";
import { fail } from "../../src/checks/errors";
import { cellName, hasTag, joinText, type Cell, type Notebook } from "../../src/formats/notebook/cells";
import { asSaved } from "../../src/formats/notebook/streams";
import { KernelClient, type Exchange } from "./client";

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
  const runs = new Map<number, { list: OutputList; execution_count: number | null }>();
  try {
    for (const [place, cell] of notebook.cells.entries()) {
      if (cell.cell_type !== "code" || hasTag(cell, "skip-execution")) continue;
      const { reply, published } = await runCell(kernel, cell, timeout).catch((error) =>
        fail(`${cellName(cell, place)} ${error.message}`),
      );
      const run = {
        list: new OutputList(),
        execution_count: (reply?.content.execution_count as number) ?? null,
      };
      runs.set(place, run);
      // Any cell can update a display that has an id.
      for (const { header, content } of published)
        for (const { list } of header.msg_type === "update_display_data" ? runs.values() : [run])
          list.take(header.msg_type, content);
    }
  } finally {
    await kernel.stop();
  }
  const cells = notebook.cells.map((cell, place) => {
    const run = runs.get(place);
    return run ? { ...cell, execution_count: run.execution_count, outputs: asSaved(run.list.outputs) } : cell;
  });
  return { ...notebook, metadata: { ...notebook.metadata, language_info: kernel.languageInfo }, cells };
}

async function runCell(kernel: KernelClient, cell: Cell, timeout: number): Promise<Exchange> {
  const code = joinText(cell.source);
  if (code.trim() === "") return { published: [] };
  const exchange = await Promise.race([
    kernel.execute(code, { stop_on_error: false }).catch((error) => fail(`failed: ${error.message}`)),
    sleep(Math.min(timeout * 1000, 2 ** 31 - 1), undefined, { ref: false }),
  ]);
  if (!exchange) fail(`timed out after ${timeout} s. Use --timeout to allow more.`);
  const { status, traceback = [] } = exchange.reply?.content ?? {};
  if (status === "ok" || hasTag(cell, "raises-exception")) return exchange;
  return fail(`failed:\n${stripVTControlCharacters((traceback as string[]).join("\n"))}`);
}
