/** A value that is computed when it is first asked for, and then kept. */
export function once<V>(compute: () => V): () => V {
  let kept: { value: V } | undefined;
  return () => (kept ??= { value: compute() }).value;
}
