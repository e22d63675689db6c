// The three parts together.
import type { ChainArrays } from "../../chains/steps/chain";
import type { EmissionArrays } from "../emissions/emissions";
import { constantTransitions } from "./constant-transitions";
import { emissionPart, type EmissionPart } from "./emissions";
import type { Part, Start, Transitions } from "./part";
import { freeStart } from "./start";

/** An HMM with its names taken off. */
export interface Parts {
  readonly initial: Start;
  readonly transitions: Transitions;
  readonly emissions: EmissionPart;
}

export type PartName = keyof Parts;

/** In the order in which their parameters are listed. */
export const PART_NAMES = ["emissions", "initial", "transitions"] as const;

export function plainParts({ initial, matrix }: ChainArrays, emissions: EmissionArrays): Parts {
  return {
    initial: freeStart(initial),
    transitions: constantTransitions(matrix),
    emissions: emissionPart(emissions),
  };
}

/** The model with some parts replaced. A start that follows from the transitions moves with them. */
export function withParts(model: Parts, replaced: Partial<Parts>): Parts {
  const { initial, transitions, emissions } = { ...model, ...replaced };
  return { initial: initial.follow?.(transitions) ?? initial, transitions, emissions };
}

/** The same, for each of the `names`. Where `change` gives nothing, the part stays. */
export function mapParts(
  model: Parts,
  change: (part: Part, k: number) => unknown,
  names: readonly PartName[] = PART_NAMES,
): Parts {
  return withParts(
    model,
    Object.fromEntries(names.map((name, k) => [name, change(model[name], k) ?? model[name]])),
  );
}

export function covariateNames(model: Parts): string[] {
  return [
    ...new Set(
      [model.initial, model.transitions, model.emissions].flatMap(({ terms }) =>
        terms.map(({ name }) => name),
      ),
    ),
  ];
}
