export { gaussianLogs } from "./densities";
export { exponentiate } from "./exp";
export { backward, forward, spareLength, transpose } from "./forward-backward";
export { gatherCells, gatherRows, scatterCells, scatterRows, softmaxErrors } from "./sparse";
export { addScaled, dot, multiply, scale, subtractLargest } from "./vectors";
export { viterbi } from "./viterbi";
