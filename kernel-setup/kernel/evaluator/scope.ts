/** Where a notebook variable's value lives. Every cell that names the variable reads and writes this. */
export interface Box {
  value: unknown;
}

/** The one scope that all cells share. */
export class Scope {
  private readonly boxes = new Map<string, Box>();

  has(name: string): boolean {
    return this.boxes.has(name) && Object.hasOwn(this.box(name), "value");
  }

  box(name: string): Box {
    if (!this.boxes.has(name)) this.boxes.set(name, emptyBox(name));
    return this.boxes.get(name) as Box;
  }

  define(name: string, value: unknown): void {
    Object.defineProperty(this.box(name), "value", { value, writable: true });
  }
}

/**
 * Until it is defined, a box inherits a `value` that throws. Having a prototype of its own also gives it a
 * hidden class of its own, so V8 updates a number in it in place, and a top-level loop runs at full speed.
 */
function emptyBox(name: string): Box {
  const tooEarly = (): never => {
    throw new ReferenceError(`Cannot access '${name}' before initialization`);
  };
  return Object.create(Object.defineProperty({}, "value", { get: tooEarly, set: tooEarly }));
}
