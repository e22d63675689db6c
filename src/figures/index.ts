export { figure } from "./base/figure";
export { slider } from "./base/slider";

export { bars } from "./data/bars";
export { box } from "./data/box";
export { curves } from "./data/curves";
export { heatmap } from "./data/heatmap";
export { histogram } from "./data/histogram";
export { lines } from "./data/lines";
export { scatter } from "./data/scatter";
export { sequences } from "./data/sequences";
export { series } from "./data/series";

export { autocorrelation } from "./models/autocorrelation";
export { calibration } from "./models/calibration";
export { coefficients } from "./models/coefficients";
export { confusion } from "./models/confusion";
export { convergence } from "./models/convergence";
export { covariate } from "./models/covariate";
export { emissions } from "./models/emissions";
export { prevalence } from "./models/prevalence";
export { probabilities } from "./models/probabilities";
export { quantiles } from "./models/quantiles";
export { regions } from "./models/regions";
export { roc } from "./models/roc";
export { tagged } from "./models/tagged";
export { transitions } from "./models/transitions";
export { trellis } from "./models/trellis";
