// Markov chains and HMMs, to and from their saved form.
import { fail } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { categoricalFamily } from "../../models/hmm/emissions/categorical";
import type { Parts } from "../../models/hmm/emissions/family";
import { gaussianFamily, independent, vectorFamily } from "../../models/hmm/emissions/gaussian";
import type { Normal } from "../../models/hmm/emissions/normal";
import { poissonFamily } from "../../models/hmm/emissions/poisson";
import { wordParts, type WordFamily } from "../../models/hmm/emissions/words";
import { hmmArrays, hmmFrom, type Hmm } from "../../models/hmm/hmm";
import { arraysOf, chainFrom, type MarkovChain } from "../../models/markov/chain";
import { sum } from "../../numerics/arrays";
import type { SavedAs } from "./schema";
import { checkLength, checkMatrix, checkRows } from "./shapes";

type SavedChain = Omit<SavedAs<"markovChain">, "kind">;
type SavedEmissions = SavedAs<"hmm">["emissions"];

export function saveChain(chain: MarkovChain<string>): SavedChain {
  const { initial, matrix } = arraysOf(chain);
  return { states: [...chain.states], initial, transitions: matrix };
}

export function loadChain({ states, initial, transitions }: SavedChain): MarkovChain<string> {
  checkNames("states", states);
  checkRows("initial", [initial], 1, states);
  checkRows("transitions", transitions, states.length, states);
  return chainFrom(states, { initial, matrix: transitions });
}

export function saveHmm(model: Hmm<string, unknown>): object {
  return { ...saveChain(model.chain), emissions: saveEmissions(hmmArrays(model)) };
}

export function loadHmm(saved: SavedAs<"hmm">): Hmm<string, unknown> {
  const parts = loadEmissions(saved.emissions, saved.states.length);
  checkLength("emissions", parts.parameters, saved.states.length);
  return hmmFrom(saved.states, { ...arraysOf(loadChain(saved)), ...parts });
}

function saveEmissions({ family, parameters }: Parts<unknown>): object {
  switch (family.name) {
    case "categorical":
      return {
        family: family.name,
        symbols: (family as { symbols?: string[] }).symbols,
        probabilities: parameters,
      };
    case "poisson":
      return { family: family.name, rates: parameters };
    case "words":
      return {
        family: family.name,
        lexicon: [...(family as WordFamily).lexicon].map(([word, counts]) => [
          word,
          (parameters as number[]).map((j) => counts[j]),
        ]),
      };
    case "gaussian":
    case "multivariateGaussian":
      return {
        family: family.name,
        normals: (parameters as Normal[]).map(({ mean, pivots, lower, isFull, given }) => ({
          mean,
          variances: pivots,
          lower: isFull ? lower : undefined,
          covariance: given,
        })),
      };
  }
  return fail(
    "this HMM can't be saved: its emissions are your own code, and a model file holds data only. Save model.chain, and keep model.emissions.parameters as JSON.",
  );
}

function loadEmissions(saved: SavedEmissions, size: number): Parts<unknown> {
  if (saved.family === "poisson") return { family: poissonFamily, parameters: saved.rates };
  if (saved.family === "categorical") {
    const symbols = checkNames("emissions.symbols", saved.symbols);
    checkRows("emissions.probabilities", saved.probabilities, size, symbols);
    return { family: categoricalFamily(symbols), parameters: saved.probabilities };
  }
  if (saved.family === "words") {
    const { lexicon } = saved;
    checkNames(
      "emissions.lexicon",
      lexicon.map(([word]) => word),
    );
    checkMatrix(
      "emissions.lexicon",
      lexicon.map(([, counts]) => counts),
      lexicon.length,
      size,
    );
    if (lexicon.some(([, counts]) => sum(counts) === 0))
      fail("emissions.lexicon holds a word that was never seen");
    return wordParts(new Map(lexicon), size);
  }
  const width = saved.family === "gaussian" ? 1 : saved.normals[0]?.mean.length || 1;
  const parameters = saved.normals.map(({ mean, variances, lower, covariance }, j): Normal => {
    checkMatrix(`emissions.normals.${j}`, [mean, variances], 2, width);
    for (const matrix of [lower, covariance])
      if (matrix) checkMatrix(`a matrix of emissions.normals.${j}`, matrix, width, width);
    return { ...independent(mean, variances), ...(lower && { lower, isFull: true, given: covariance }) };
  });
  return { family: saved.family === "gaussian" ? gaussianFamily : vectorFamily(width), parameters };
}
