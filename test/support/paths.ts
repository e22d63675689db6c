import { allPaths, total } from "./numbers";

/** A categorical HMM's tables, by their definitions: every path is listed. */
export function enumerated({ states, chain, emissions }, seen) {
  /** The weight of a path that begins at position `t`, after the state `before` or at the start. */
  const weight = (path, t = 0, before) =>
    path.reduce((product, state, k) => {
      const step = (chain.transitions[path[k - 1] ?? before] ?? chain.initial)[state];
      return product * step * (seen[t + k] === null ? 1 : emissions.parameters[state][seen[t + k]]);
    }, 1);
  const table = (entry) => seen.map((_, t) => states.map((state) => entry(t, state)));
  const arriving = (t, state) => allPaths(states, t).map((path) => weight([...path, state]));
  const leaving = (t, state) =>
    allPaths(states, seen.length - 1 - t).map((path) => weight(path, t + 1, state));
  const whole = allPaths(states, seen.length);
  const sum = (paths) => total(paths.map((path) => weight(path)));
  const likelihood = sum(whole);
  return {
    likelihood,
    alpha: table((t, state) => total(arriving(t, state))),
    delta: table((t, state) => Math.max(...arriving(t, state))),
    beta: table((t, state) => total(leaving(t, state))),
    gamma: table((t, state) => sum(whole.filter((path) => path[t] === state)) / likelihood),
  };
}
