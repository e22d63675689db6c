// The way from the library to whichever kernel runs it. Nothing here imports a kernel.
import type { Bundle } from "./mime";

export interface Host {
  /** Adds an output to the running cell or, with `update`, replaces the one that has this `id`. */
  display(bundle: Bundle, options?: { id?: string; update?: boolean }): void;
}

/** Trellium's kernel leaves its host under this key, where any copy of the library finds it. */
export const HOST = Symbol.for("trellium.host");

/** Undefined outside a notebook. */
export function currentHost(): Host | undefined {
  return (globalThis as { [HOST]?: Host })[HOST] ?? stockTslab();
}

/** tslab's public `display` sends one MIME type at a time. The function under it sends a whole bundle. */
function stockTslab(): Host | undefined {
  if (!("__tslab__" in globalThis)) return undefined;
  const loaded = Object.entries(require.cache).filter(([path]) => /tslab[\\/]dist[\\/]jupyter\.js$/.test(path));
  const write = loaded.map(([, module]) => module?.exports.lastWriteDisplayData).find(Boolean);
  if (!write) return undefined;
  return { display: (data, { id, update } = {}) => write({ data, metadata: {}, transient: { display_id: id } }, update) };
}
