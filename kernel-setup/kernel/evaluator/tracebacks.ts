import { SourceMap } from "node:module";
import { inspect, types } from "node:util";
import { red, sourceFrame } from "../frames";
import type { CompiledCell, Failure } from "../threads";

const MOST_FRAMES = 8;
const CELL_FRAME = /^\s+at (?:async )?(?:(.+) \()?(In\[-?\d+\]):(\d+):\d+\)?$/;

/** Shows a thrown error with the lines of the cells that led to it, and none of the kernel's own. */
export class Tracebacks {
  private readonly cells = new Map<string, CompiledCell>();

  remember(cell: CompiledCell): void {
    this.cells.set(cell.name, cell);
  }

  failureOf(thrown: unknown): Failure {
    if (!types.isNativeError(thrown) && !(thrown instanceof Error)) {
      return {
        ename: "Thrown",
        evalue: inspect(thrown),
        traceback: [`${red("Thrown")}: ${inspect(thrown)}`],
      };
    }
    const [ename, evalue] = [String(thrown.name), asWritten(String(thrown.message))];
    const frames = String(thrown.stack)
      .split("\n")
      .flatMap((line) => this.frameOf(line));
    // A recursion repeats one frame. The innermost call comes last, next to the message.
    const distinct = frames
      .filter((frame, k) => frame !== frames[k - 1])
      .slice(0, MOST_FRAMES)
      .reverse();
    const cause =
      thrown.cause === undefined
        ? []
        : [`Caused by ${thrown.cause instanceof Error ? String(thrown.cause) : inspect(thrown.cause)}`];
    return { ename, evalue, traceback: [...distinct, `${red(ename)}: ${evalue}`, ...cause] };
  }

  private frameOf(stackLine: string): string[] {
    const [, caller, name, line] = CELL_FRAME.exec(stackLine) ?? [];
    const cell = this.cells.get(name);
    if (!cell) return [];
    const original = new SourceMap(JSON.parse(cell.sourceMap)).findEntry(
      Number(line) - 1,
      Number.MAX_SAFE_INTEGER,
    );
    if (!("originalLine" in original)) return [];
    const place = caller && !caller.includes("<anonymous>") ? `${asWritten(caller)} in ${name}` : name;
    return [sourceFrame(place, cell.source, original.originalLine)];
  }
}

/** V8's messages quote the rewritten code, such as "(0 , f$box.value) is not a function". */
function asWritten(message: string): string {
  return message.replace(/\(0 ?, (\S+?)\$box\.value\)/g, "$1").replaceAll("$box.value", "");
}
