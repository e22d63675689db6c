import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { draw } from "../../../src/notebook/draw";
import type { Bundle } from "../../../src/notebook/mime";
import type { CompiledCell } from "../threads";
import { Modules } from "./modules";
import { rewrite, type Import } from "./rewrite";
import { Interrupted, type Running } from "./running";
import { Scope } from "./scope";

const START = Symbol.for("trellium.start");

/** Runs cells in their shared scope. */
export class Cells {
  private readonly scope = new Scope();
  private readonly modules = new Modules();

  constructor(private readonly running: Running) {}

  /** Returns the last value, drawn. `unreached` always holds the cell's variables that have no value yet. */
  async run(cell: CompiledCell, unreached: Set<string>): Promise<Bundle | undefined> {
    const { code, boxes, declared, imports } = rewrite(cell.code, (name) => this.scope.has(name));
    for (const name of [...declared, ...imports.flatMap(({ names }) => names.map(({ local }) => local))])
      unreached.add(name);
    const services = {
      define: (name: string, value: unknown): true => {
        this.scope.define(name, value);
        unreached.delete(name);
        return true;
      },
      wait: (value: unknown) => this.running.wait(value),
      each: (items: AsyncIterable<unknown>) => this.running.each(items),
      import: (name: string) => this.modules.import(name),
    };
    this.modules.addFiles(cell.files);
    for (const each of imports) await this.load(each, services.define, unreached);
    const body = runInThisContext(code, { filename: cell.name })(
      services,
      this.modules.require,
      ...boxes.map((name) => this.scope.box(name)),
    );
    const [value] = (await startInterruptibly(body)) ?? [];
    return value === undefined ? undefined : bundleOf(value);
  }

  private async load(
    { from, names }: Import,
    define: (name: string, value: unknown) => void,
    unreached: Set<string>,
  ): Promise<void> {
    const exports = (await this.running.wait(this.modules.import(from))) as Record<string, unknown>;
    for (const { local, imported } of names) {
      const value = imported === undefined ? exports : exports[imported];
      // A name with no value at run time is a type.
      if (value !== undefined || !this.scope.has(local)) define(local, value);
      unreached.delete(local);
    }
  }
}

/** Jupyter interrupts this kernel by message. This lets a plain SIGINT stop a loop too. */
function startInterruptibly(body: () => Promise<unknown[] | undefined>): Promise<unknown[] | undefined> {
  Object.defineProperty(globalThis, START, { value: body, configurable: true });
  try {
    return runInThisContext(`globalThis[Symbol.for("${START.description}")]()`, { breakOnSigint: true });
  } catch {
    throw new Interrupted();
  }
}

/** The value's rich forms if it has any, and otherwise its text. */
function bundleOf(value: unknown): Bundle {
  const drawn = JSON.parse(JSON.stringify(draw(value) ?? {})) as Bundle;
  return { ...drawn, "text/plain": drawn["text/plain"] ?? describe(value) };
}

const MOST_CHARACTERS = 20_000;

/** A value as Node prints it, cut short if it is huge. */
export function describe(value: unknown): string {
  const text = inspect(value, { depth: 3 });
  const rest = text.length - MOST_CHARACTERS;
  return rest > 0 ? `${text.slice(0, MOST_CHARACTERS)}\n… ${rest} more characters` : text;
}
