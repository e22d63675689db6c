// Plain advice for the type errors that every newcomer meets.

export function adviceForUnknown(name: string, isOurs: boolean, knowsAbove: boolean): string | undefined {
  const write = `write: import { ${name} } from "trellium";`;
  if (knowsAbove) return isOurs ? write : undefined;
  return isOurs
    ? `run the cells above this one first or, if none imports ${name}, ${write}`
    : "if an earlier cell declares this name, run the cells above this one first. A restarted kernel knows none of them.";
}

const FIT = String.raw`(?:\w*Fit)(?:<.*>)?`;

/**
 * tslab's converter tells which types clash only in the compiler's words, so this reads `text`, all that it says of one
 * place. `members` are those that a record could have there.
 */
export function adviceFor(text: string, members: () => readonly string[]): string | undefined {
  const found = (pattern: string): string | undefined => new RegExp(pattern, "m").exec(text)?.at(-1);
  if (found(String.raw`(?:on type|[Aa]rgument of type|^Type|missing in type) 'Promise<`))
    return "this is still a promise. Put await before the call that made it, as in: const fit = await fitHmm(…);";
  const ofModel = found(String.raw`^Property '(\w+)' does not exist on type '${FIT}'\.$`);
  if (ofModel)
    return `this is a fit, which holds its model. For the model's ${ofModel}, write .model.${ofModel}`;
  if (found(String.raw`(?:[Aa]rgument of type|^Type) '${FIT}' is (?:not assignable|missing)`))
    return "this is a fit. Pass its .model";
  if (found(String.raw`on type 'unknown'|of type 'unknown'`))
    return 'if this came from loadModel, name the kind, as in: loadModel(path, "hmm")';
  const option = found(String.raw`known properties, (?:and|but) '(.+?)' does not exist`);
  if (option)
    return members().length > 0
      ? `there is no ${option} here. Check its spelling against: ${members().join(", ")}`
      : undefined;
  if (
    found(
      String.raw`[Tt]ype '(?:readonly )?(?:number|string|"[^"]*"|[\d.-]+)(?:\[\])*'.*'(?:readonly |Iterable<)?Sequence<`,
    )
  )
    return "the data is a list of sequences, each a record. For one sequence, write: [{ observations: yourList }]";
  if (found(String.raw`[Tt]ype 'string(?:\[\])?' is not assignable to .*"`))
    return "write `as const` after a list of names, so that TypeScript remembers which names they are.";
}
