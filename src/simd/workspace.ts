import { fail } from "../checks/errors";
import { BINARY, type Kernels } from "./binary";

// TypeScript declares WebAssembly only together with the browser's DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
  Memory: new (limits: object) => Memory;
};

export interface Memory {
  readonly buffer: ArrayBufferLike;
  grow(pages: number): number;
}

const PAGE = 65536;
const MOST_PAGES = 65536;
/** The first page holds the module's own constants. After it comes the room that `keep` uses. */
const KEPT_BYTES = 16 * PAGE;

let compiled: object | undefined;

/** The WebAssembly functions, working on `memory`. Each thread needs its own. */
export function kernelsOn(memory: Memory): Kernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(BINARY), (byte) => byte.charCodeAt(0)));
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports;
}

/**
 * WebAssembly memory, handed out as typed arrays whose `byteOffset` is their address. The memory is of
 * the shared kind, so the arrays stay valid when it grows, and threads can use them too.
 */
export class Workspace {
  readonly memory: Memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  readonly kernels: Kernels = kernelsOn(this.memory);
  private buffer = this.memory.buffer;
  private heap = new Float64Array(this.buffer);
  private top = PAGE + KEPT_BYTES;

  /** The contents are 0 until the first `borrow` ends. After that, they are whatever was there before. */
  floats(length: number): Float64Array {
    const address = this.reserve(8 * length);
    return new Float64Array(this.buffer, address, length);
  }

  integers(length: number): Int32Array {
    const address = this.reserve(4 * length);
    return new Int32Array(this.buffer, address, length);
  }

  floatsOf(values: ArrayLike<number>): Float64Array {
    const copy = this.floats(values.length);
    copy.set(values);
    return copy;
  }

  integersOf(values: ArrayLike<number>): Int32Array {
    const copy = this.integers(values.length);
    copy.set(values);
    return copy;
  }

  /** As `floatsOf`, but gives only the address, which is quicker for a short array. */
  addressOf(values: ArrayLike<number>): number {
    const address = this.reserve(8 * values.length);
    this.heap.set(values, address / 8);
    return address;
  }

  /** The arrays that `work` asks for, 1 MB at most, outlast any `borrow`. The next `keep` overwrites them. */
  keep<R>(work: () => R): R {
    return this.borrow(() => {
      this.top = PAGE;
      return work();
    });
  }

  /** Runs `work`, and takes back the arrays that it asked for. */
  borrow<R>(work: () => R): R {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  private reserve(bytes: number): number {
    const address = this.top;
    // Arrays start on a cache line, with room after them for a pair that reads one float too far.
    const end = address + 64 * Math.ceil((bytes + 8) / 64);
    if (end > PAGE * MOST_PAGES)
      fail(
        `this needs over ${(end / 2 ** 30).toFixed(1)} GiB, and WebAssembly has 4. Use less data, or fewer states or features.`,
      );
    if (end > this.buffer.byteLength) {
      this.memory.grow(Math.ceil((end - this.buffer.byteLength) / PAGE));
      this.buffer = this.memory.buffer;
      this.heap = new Float64Array(this.buffer);
    }
    this.top = end;
    return address;
  }
}

let shared: Workspace | undefined;

/** The workspace that all synchronous work borrows from, so that its memory is reused between calls. */
export function scratch(): Workspace {
  return (shared ??= new Workspace());
}
