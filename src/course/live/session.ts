// Which cells run, and in what order.
import type { Content, Outcome } from "../../cells/evaluator/messages";
import { plural } from "../../checks/errors";
import { joinText, type Output } from "../../formats/notebook/cells";
import { CONTROLS_COMM, verdictIn } from "../../display/mime";
import type { Values } from "../../cells/views/controls";
import type { CellView } from "./cell";
import { drawing } from "./drawing";
import type { FileStore } from "./file-store";
import { Runner, type Listener } from "./runner";
import { attemptAt, isLessonsCheck, throughChecks } from "./work/exercises";

const STILL = "Run the cell again to move the controls.";
const UNSEEN: Listener = { publish: () => undefined, ask: (_prompt, _isPassword, answer) => answer("") };

export interface SessionOwner {
  readonly cells: readonly CellView[];
  /** On slides, outputs that would come out as they are saved are left as they were laid out. */
  readonly keepsLayout: boolean;
  say(message: string): void;
  checked(attempt: string, isPassed: boolean): void;
}

export class Session {
  private readonly runner: Runner;
  /** The source with which each cell last ran in this Worker, and with which each was stopped. */
  private readonly ran = new Map<CellView, string>();
  private readonly stopped = new Map<CellView, string>();
  /** The variables that each cell set when it last ran. */
  private readonly names = new Map<CellView, readonly string[]>();
  private readonly comms = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  /** Aborted by Stop, for all that was asked for until then. */
  private asked = new AbortController();
  private count = 0;

  constructor(
    private readonly owner: SessionOwner,
    files: FileStore,
  ) {
    this.runner = new Runner(files, () => {
      this.ran.clear();
      this.names.clear();
      this.comms.clear();
      for (const { area } of owner.cells) area.setStill(STILL);
    });
  }

  /** Runs the cells above that have not run, then this one and, after an exercise, its check. */
  run(cell: CellView): Promise<unknown> {
    cell.say("");
    return this.inTurn([cell], async (signal) => {
      const { cells, keepsLayout } = this.owner;
      this.forgetOutdated();
      const needed = cells.slice(0, Math.max(0, cells.indexOf(cell))).filter((each) => this.isNeeded(each));
      const isUnseen = keepsLayout && !cells.some(({ isEdited }) => isEdited);
      let failures = 0;
      for (const [k, each] of needed.entries()) {
        cell.say(`Running the cells above first: ${k + 1} of ${needed.length}`);
        if (!(await this.execute(each, signal, isUnseen))) failures++;
      }
      const failed = failures > 0 ? `, and ${failures} of them failed` : "";
      cell.say(needed.length > 0 ? `Ran ${plural(needed.length, "cell")} above first${failed}.` : "");
      if (await this.execute(cell, signal)) await this.check(cell, signal);
      return "";
    });
  }

  /** Starts afresh, so that it gives what the notebook gives from top to bottom. It ends at the first error. */
  runAll(): Promise<unknown> {
    const cells = this.owner.cells.filter((cell) => !cell.has("skip-execution"));
    return this.inTurn(cells, async (signal) => {
      if (this.ran.size > 0) this.runner.end();
      this.count = 0;
      for (const [k, cell] of cells.entries()) {
        this.owner.say(`Running cell ${k + 1} of ${cells.length}…`);
        cell.say("");
        if (await this.execute(cell, signal)) continue;
        cell.reveal();
        return `Cell ${k + 1} failed, so those after it were not run.`;
      }
      return `Ran all ${plural(cells.length, "cell")}.`;
    });
  }

  /** Redraws the pictures of the controls `id`, which `cell` made. */
  move(cell: CellView, id: string, values: Values): Promise<unknown> {
    const { generation } = this.runner;
    return this.inTurn([], async () => {
      const send = async (type: string, content: Content): Promise<unknown> =>
        generation === this.runner.generation &&
        this.runner.comm(type, { comm_id: id, ...content }, this.listener(cell));
      if (!this.comms.has(id)) await send("comm_open", { target_name: CONTROLS_COMM, data: { id } });
      this.comms.add(id);
      await send("comm_msg", { data: values });
      await cell.area.draw();
      return "";
    });
  }

  stop(): void {
    this.asked.abort();
    this.asked = new AbortController();
    this.runner.stop();
  }

  /** Forgets every variable. It settles once nothing runs. */
  restart(): Promise<unknown> {
    this.stop();
    this.runner.end();
    this.stopped.clear();
    this.count = 0;
    return this.queue;
  }

  /** Runs what lies between an answer and its checks, and then those. */
  private async check(answer: CellView, signal: AbortSignal): Promise<void> {
    const verdicts = [];
    for (const cell of throughChecks(answer, this.owner.cells).filter(isRunnable)) {
      await this.execute(cell, signal);
      if (!isLessonsCheck(cell)) continue;
      const words = checkResults(cell).map(({ data }) => joinText(data?.["text/plain"]));
      // A derivation's check typesets the student's lines.
      if (checkResults(cell).some(({ data }) => data?.["text/markdown"])) cell.unfold();
      verdicts.push(words.join(" ") || "The check could not run. Open it to see why.");
      answer.say(verdicts.join(" "));
    }
  }

  /** What a cell set goes with its text. Any other cell that sets the same variables must then run again. */
  private forgetOutdated(): void {
    const isOutdated = (cell: CellView): boolean =>
      !this.owner.cells.includes(cell) || this.ran.get(cell) !== cell.source;
    const gone = [...this.names].flatMap(([cell, names]) => (isOutdated(cell) ? names : []));
    for (const [cell, names] of this.names) {
      if (!names.some((name) => gone.includes(name))) continue;
      this.names.delete(cell);
      this.ran.delete(cell);
    }
    this.runner.forget(gone);
  }

  /** The texts that a check would now judge. The reader may have typed on since they ran. */
  private attemptAt(check: CellView): string {
    const { cells } = this.owner;
    const asRun = cells.map((cell) => ({
      original: cell.original,
      source: this.ran.get(cell) ?? (isRunnable(cell) ? "" : cell.source),
    }));
    return attemptAt(asRun[cells.indexOf(check)], asRun);
  }

  private isNeeded(cell: CellView): boolean {
    const isDone = [this.ran, this.stopped].some((sources) => sources.get(cell) === cell.source);
    return !isDone && isRunnable(cell);
  }

  /** `work` gives what to tell the reader when it is done. */
  private inTurn(
    cells: readonly CellView[],
    work: (signal: AbortSignal) => Promise<string>,
  ): Promise<unknown> {
    const { signal } = this.asked;
    for (const cell of cells) cell.setState("waiting");
    return (this.queue = this.queue.then(async () => {
      try {
        signal.throwIfAborted();
        this.owner.say(cells.length > 0 ? "Running…" : "");
        this.owner.say(await work(signal));
      } catch (error) {
        this.owner.say(signal.aborted ? "Stopped." : (error as Error).message);
        if (cells.length === 1) cells[0].say(signal.aborted ? "" : (error as Error).message);
      }
      for (const cell of this.owner.cells) cell.setState("");
    }));
  }

  /** Returns whether the cell did as it should. It throws if the reader stops it. */
  private async execute(cell: CellView, signal: AbortSignal, isUnseen = false): Promise<boolean> {
    const { source } = cell;
    cell.setState("running");
    await Promise.all([this.runner.prepare(source), drawing()]);
    signal.throwIfAborted();
    const [count, questions] = [++this.count, [] as HTMLElement[]];
    if (!isUnseen) cell.begin(count);
    this.ran.set(cell, source);
    this.stopped.delete(cell);
    const outcome = await this.runner.run(
      `In[${count}]`,
      source,
      isUnseen ? UNSEEN : this.listener(cell, questions),
    );
    for (const form of questions) form.remove();
    if (this.ran.has(cell)) this.names.set(cell, this.runner.namesSet);
    if (signal.aborted && outcome.failure) this.stopped.set(cell, source);
    if (!isUnseen) await this.conclude(cell, outcome, count);
    cell.setState("");
    signal.throwIfAborted();
    return !outcome.failure || cell.has("raises-exception");
  }

  private async conclude(cell: CellView, { result, failure }: Outcome, count: number): Promise<void> {
    if (result) cell.area.take("execute_result", { data: result, metadata: {}, execution_count: count });
    if (failure) cell.area.take("error", { ...failure });
    await cell.area.draw();
    const verdicts = checkResults(cell);
    if (isLessonsCheck(cell))
      this.owner.checked(
        this.attemptAt(cell),
        !failure && verdicts.length > 0 && verdicts.every((each) => verdictIn(each.data)?.isRight),
      );
  }

  /** Any cell can update an output that has an id. */
  private listener(cell: CellView, questions: HTMLElement[] = []): Listener {
    return {
      publish: (type, content) => {
        for (const { area } of type === "update_display_data" ? this.owner.cells : [cell])
          area.take(type, content);
      },
      ask: (...question) => void questions.push(cell.ask(...question)),
    };
  }
}

const isRunnable = (cell: CellView): boolean => !cell.has("skip-execution") && cell.source.trim() !== "";

/** What `checkAnswer` showed. */
const checkResults = ({ area }: CellView): Output[] => area.outputs.filter(({ data }) => verdictIn(data));
