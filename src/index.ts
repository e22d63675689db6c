// The library's only public door. A program that follows a release's manual keeps working, unless users gain by
// a break, whose upgrade step is then in CHANGELOG.md.
import { progressBar } from "./notebook/progress";
import { watchFitsWith } from "./numerics/train";

watchFitsWith(progressBar);

export { TrelliumError } from "./checks/errors";
export type { Distribution, Table } from "./checks/probabilities";
export type { Estimate, Estimated } from "./numerics/estimates";
export type { Fit, FitOptions, Penalty, Progress } from "./numerics/fit";
export {
  bioRules,
  type Constraints,
  type Path,
  type Posterior,
  type SamplePathOptions,
  type Segment,
  segments,
  type Tagger,
} from "./trellis";

export { logit, logSigmoid, logSoftmax, logSumExp, odds, sigmoid, softmax } from "./models/units";
export {
  markovChain,
  type MarkovChain,
  type ChainStartOptions,
  type SimulateOptions,
} from "./models/markov/chain";
export { fitMarkovChain, type FitMarkovChainOptions, type MarkovChainFit } from "./models/markov/fit";
export { testMarkovProperty, type MarkovPropertyTest } from "./models/markov/memory";
export {
  continuousChain,
  type ContinuousChain,
  type ContinuousStartOptions,
} from "./models/continuous/chain";
export { fitContinuousChain, type FitContinuousChainOptions } from "./models/continuous/fit";
export type { SimulateContinuousOptions } from "./models/continuous/simulate";
export type { TimedSequence } from "./models/continuous/visits";
export type { Sequence } from "./models/sequences";
export type { Emissions } from "./models/hmm/emissions/emissions";
export { categorical, type CategoricalEmissions, type CategoricalSpec } from "./models/hmm/emissions/symbols";
export {
  gamma,
  gaussian,
  logNormal,
  negativeBinomial,
  poisson,
  studentT,
  vonMises,
  type GaussianEmissions,
  type PoissonEmissions,
} from "./models/hmm/emissions/numbers";
export { multivariateGaussian, type MultivariateGaussianEmissions } from "./models/hmm/emissions/vectors";
export { mixture, streams, withZeros } from "./models/hmm/emissions/composite";
export { regression } from "./models/hmm/emissions/regression";
export type { Covariates } from "./distributions/covariates";
export { hmm, type ForecastOptions, type Hmm, type HmmQueryOptions, type HmmSpec } from "./models/hmm/hmm";
export type { HmmBatch, HmmBatchSequence } from "./models/hmm/many";
export type { Forecast } from "./models/hmm/forecast";
export type { ResidualsOptions } from "./models/hmm/residuals";
export type { SimulateHmmOptions } from "./models/hmm/simulate";
export { fitHmm, type HmmFit } from "./models/hmm/fit";
export type { CompareHmmsOptions, FitHmmOptions } from "./models/hmm/options";
export type { EmissionFamily, EmissionPlan } from "./models/hmm/blank";
export { compareHmms, type HmmComparison } from "./models/hmm/compare";

export type { Features } from "./features/dictionary";
export { lagged, type LaggedOptions } from "./features/lagged";
export { featuresOf } from "./features/templated";
export { wordTemplates, type Template, type TemplatePart, type Token } from "./features/templates";
export type { Example } from "./models/linear/dataset";
export type { Coefficient } from "./models/linear/regression";
export type { StrongestOptions } from "./models/linear/linear";
export type { TaggerOptions } from "./models/linear/taggers";
export type { SoftmaxOptions } from "./models/units";
export {
  fitLogistic,
  logistic,
  type FitLogisticOptions,
  type Logistic,
  type LogisticFit,
  type LogisticSpec,
} from "./models/logistic";
export { fitMlp, type FitMlpOptions, type MlpOptions } from "./models/mlp/fit";
export type { LinearMlp, Mlp, SigmoidMlp, SoftmaxMlp } from "./models/mlp/mlp";
export {
  asTagger,
  fitMaxEnt,
  maxEnt,
  type Classifier,
  type FitMaxEntOptions,
  type MaxEnt,
  type MaxEntFit,
  type MaxEntSpec,
} from "./models/maxent";
export {
  fitMemm,
  memm,
  type FitMemmOptions,
  type FitMemmTokenOptions,
  type Memm,
  type MemmOptions,
  type MemmSpec,
} from "./models/memm";
export {
  crf,
  fitCrf,
  type Crf,
  type CrfSpec,
  type FitCrfOptions,
  type FitCrfTokenOptions,
} from "./models/crf";
export type { PredictionOptions } from "./explain/prediction";

export { accuracy, confusion, labelScores } from "./evaluation/labels";
export { calibration, logLoss, type Calibration, type CalibrationOptions } from "./evaluation/probabilities";
export type { ScoreOptions } from "./evaluation/pairs";
export { likelihoodRatioTest, type LikelihoodRatioTest } from "./evaluation/nested";
export { roc, type Roc, type RocOptions } from "./evaluation/roc";
export { spanScores, type SpanScores, type SpanScoresOptions } from "./evaluation/spans";
export {
  crossValidate,
  trainTestSplit,
  type TrainTestSplitOptions,
  type CrossValidateOptions,
} from "./evaluation/splits";
export { compareTaggers, type TaggerScores } from "./evaluation/compare";

export { parseConll, readConll, writeConll, type ConllOptions, type ReadConllOptions } from "./files/conll";
export { parseConllu, readConllu, writeConllu } from "./files/conllu";
export type { CsvOptions } from "./files/csv/options";
export { parseCsv, readCsv } from "./files/csv/read";
export type { TableColumns, TableRecord, TableRow, TableRowsOptions } from "./files/csv/records";
export type { TableSequence, SequenceOptions } from "./files/csv/sequences";
export type { DataTable, TableLabelsOptions, TableDatesOptions } from "./files/csv/table";
export { tableOf, type TableOfOptions } from "./files/csv/table-of";
export type { RowWithState, WithStatesOptions } from "./files/csv/states";
export type { ColumnSummary } from "./files/csv/summary";
export { writeCsv } from "./files/csv/write";
export {
  parseFasta,
  readFasta,
  type FastaOptions,
  type FastaSequence,
  type ReadFastaOptions,
} from "./files/fasta";
export { readText, type ReadTextOptions } from "./files/text";
export { loadModel, modelFromJson, modelToJson, saveModel } from "./files/models";

/** Worked derivations on your own numbers. Pass one to `show`. */
export * as explain from "./explain";
export type { Derivation } from "./explain/derivation";
export type { ExplainPathsOptions } from "./explain/paths";
/** Figures. Pass one to `show`. */
export * as plot from "./figures";
export type { Figure, Labels } from "./figures/figure";
export type { PlotBarsOptions, PlotTableBarsOptions } from "./figures/bars";
export type { PlotBoxOptions } from "./figures/box";
export type { PlotHistogramOptions } from "./figures/counts";
export type { PlotCovariateOptions } from "./figures/covariate";
export type { PlotAutocorrelationOptions } from "./figures/diagnostics";
export type { PlotEmissionsOptions } from "./figures/emissions";
export type { PlotLinesOptions, PlotCurvesOptions } from "./figures/lines";
export type { PlotProbabilitiesOptions } from "./figures/probabilities";
export type { PlotPrevalenceOptions } from "./figures/prevalence";
export type { PlotRegionsOptions } from "./figures/regions";
export type { PlotScatterOptions } from "./figures/scatter";
export type { PlotSequencesOptions } from "./figures/sequences";
export type { PlotSeriesOptions } from "./figures/series";
export type { PlotSliderOptions } from "./figures/slider";
export type { PlotTaggedOptions } from "./figures/tagged";
export type { PlotTransitionsOptions } from "./figures/transitions";
export type { PlotTrellisOptions } from "./figures/trellis";

export {
  checkAnswer,
  type CheckAnswerOptions,
  type CheckFunctionOptions,
  type CheckSealedOptions,
} from "./notebook/exercise";
export { show } from "./notebook/show";
export { clearOutput, input, type InputOptions, type ClearOutputOptions } from "./notebook/cell";
export type { Control } from "./notebook/controls";
export { interact } from "./notebook/interact";
