import { fail } from "../../checks/errors";

/** Where a notebook variable's value lives. Every cell that names the variable reads and writes this. */
export interface Box {
  value: unknown;
  /** For `typeof`, which never throws. */
  readonly valueIfAny: unknown;
}

const globals = globalThis as Record<string, unknown>;

/** The one scope that all cells share. */
export class Scope {
  /** The variables that the running cell declares, and has not yet reached. */
  unreached = new Set<string>();
  /** The variables that a cell declared, but failed to set. Any value that they have is an older cell's. */
  readonly stale = new Set<string>();
  private readonly boxes = new Map<string, Box>();

  has(name: string): boolean {
    return this.boxes.has(name) && Object.hasOwn(this.box(name), "value");
  }

  /** A name that is no global may yet be declared by a later cell. */
  isBoxed(name: string): boolean {
    return this.has(name) || !(name in globals || name === "require");
  }

  box(name: string): Box {
    if (!this.boxes.has(name)) this.boxes.set(name, this.emptyBox(name));
    return this.boxes.get(name) as Box;
  }

  define(name: string, value: unknown): void {
    Object.defineProperty(this.box(name), "value", { value, writable: true, configurable: true });
    this.stale.delete(name);
  }

  /** Functions that hold its box find it empty too. */
  forget(name: string): void {
    if (this.has(name)) Reflect.deleteProperty(this.box(name), "value");
  }

  withoutStale<R>(action: () => R): R {
    const hidden = [...this.stale]
      .filter((name) => this.has(name))
      .map((name) => ({ name, value: this.box(name).value }));
    for (const { name } of hidden)
      Object.defineProperty(this.box(name), "value", {
        get: () => fail(`the cell that sets ${name} failed when it was last run; mend it, and run it again`),
      });
    try {
      return action();
    } finally {
      for (const { name, value } of hidden)
        Object.defineProperty(this.box(name), "value", { value, writable: true });
    }
  }

  /**
   * Until it is defined, a box inherits a `value` that throws. Having a prototype of its own also gives it a
   * hidden class of its own, so V8 updates a number in it in place, and a top-level loop runs at full speed.
   */
  private emptyBox(name: string): Box {
    const outside = (): Record<string, unknown> => {
      if (this.unreached.has(name)) throw new ReferenceError(`Cannot access '${name}' before initialization`);
      if (!(name in globals)) throw new ReferenceError(`${name} is not defined`);
      return globals;
    };
    const box: Box = Object.create({
      get value() {
        return outside()[name];
      },
      set value(value) {
        outside()[name] = value;
      },
      get valueIfAny() {
        return Object.hasOwn(box, "value") ? box.value : globals[name];
      },
    });
    return box;
  }
}
