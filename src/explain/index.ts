export { backward, forward, viterbi } from "./hmm";
export { smoothing } from "./smoothing";
export { paths } from "./paths";
export { logit, sigmoid, softmax } from "./units";
export { stationary } from "./stationary";
export { baumWelch } from "./baum-welch";
export { normalisation } from "./normalisation";
export { prediction } from "./prediction";
