export { addMoments, gaussianLogs } from "./densities";
export { exponentiate, exponentiateRows } from "./exp";
export { backwardOfFew, forwardOfFew, padToSquare } from "./few-states";
export { viterbiOfFew } from "./few-viterbi";
export { backward, forward, hasTiny, spareLength, transpose } from "./forward-backward";
export { gatherRows, scatterRows } from "./rows";
export { gatherCells, scatterCells, softmaxErrors } from "./sparse";
export { addScaled, clear, dot, multiply, scale } from "./vectors";
export { viterbi } from "./viterbi";
