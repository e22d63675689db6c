export { bars } from "./bars";
export { figure } from "./figure";
export { heatmap } from "./heatmap";
export { curves, lines, probabilities } from "./lines";
export { slider } from "./slider";
export { transitions } from "./transitions";
export { trellis } from "./trellis";
export { emissions } from "./emissions";
export { convergence, series } from "./series";
