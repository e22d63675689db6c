// Right derivations, from this field's usual results. Each has its setting and its lines.
const sigma = { "sigma(x)": "1 / (1 + exp(-x))" };
const softmax = { "p[i]": "exp(z[i]) / sum(j, exp(z[j]))" };
const lse = { "lse(v)": "log(sum(j, exp(v[j])))" };
const Z = { letters: { z: "real" }, where: sigma };
const P = { letters: { p: "probability" } };
const SCORES = { letters: { z: "reals", i: "index", k: "index", c: "real" }, where: { ...softmax, ...lse } };
const TWO = { letters: { p: "distribution", q: "distribution" } };
const CHAIN = { letters: { p: "distribution", A: "transitions", i: "index", k: "index" } };
const PAIR = { parents: { a: [], b: ["a"] } };
const HMM = {
  parents: {
    past: [],
    before: ["past"],
    now: ["before"],
    seen: ["now"],
    next: ["now"],
    heard: ["next"],
    later: ["next"],
  },
};
const normal = { "N(x, m, s)": "exp(-(x - m)^2 / (2 * s^2)) / (s * sqrt(2 * pi))" };

export const TEXTBOOK = {
  "logit to sigmoid": [
    { ...P, where: { z: "log(p / (1 - p))" } },
    "exp(z) = p / (1 - p)",
    "exp(-z) = 1 / p - 1",
    "p = 1 / (1 + exp(-z))",
  ],
  "the sigmoid's symmetry": [Z, "1 - sigma(z)", "exp(-z) / (1 + exp(-z))", "1 / (exp(z) + 1)", "sigma(-z)"],
  "the sigmoid's slope": [
    Z,
    "derivative(sigma(z), z)",
    "exp(-z) / (1 + exp(-z))^2",
    "sigma(z) * (1 - sigma(z))",
  ],
  "its second derivative": [
    Z,
    "derivative(derivative(sigma(z), z), z)",
    "sigma(z) (1 - sigma(z)) (1 - 2 sigma(z))",
  ],
  "its steepest slope": [Z, "sigma(z) * (1 - sigma(z))", "1 / 4 - (sigma(z) - 1 / 2)^2", "<= 1 / 4"],
  "logit of the sigmoid": [Z, "log(sigma(z) / (1 - sigma(z)))", "log(1 / exp(-z))", "z"],
  "log sigmoid": [Z, "log(sigma(z))", "-log(1 + exp(-z))", "z - log(1 + exp(z))"],
  "a stable softplus": [Z, "log(1 + exp(z))", "max(z, 0) + log(1 + exp(-abs(z)))"],
  "the slope of softplus": [Z, "derivative(log(1 + exp(z)), z)", "exp(z) / (1 + exp(z))", "sigma(z)"],
  "tanh by the sigmoid": [Z, "tanh(z)", "(1 - exp(-2 z)) / (1 + exp(-2 z))", "2 sigma(2 z) - 1"],
  "the slope of tanh": [Z, "derivative(tanh(z), z)", "1 - tanh(z)^2"],
  "the complementary log-log": [Z, "log(-log(1 - (1 - exp(-exp(z)))))", "z"],
  "the logit's slope": [P, "derivative(log(p / (1 - p)), p)", "1 / p + 1 / (1 - p)", "1 / (p (1 - p))"],
  "the slope of a coin's entropy": [P, "derivative(-p log(p) - (1 - p) log(1 - p), p)", "log((1 - p) / p)"],
  "Bernoulli as an exponential family": [
    { letters: { p: "probability", y: "binary" } },
    "p^y (1 - p)^(1 - y)",
    "(1 - p) * exp(y * log(p / (1 - p)))",
  ],
  "cross-entropy's gradient": [
    {
      letters: { z: "real", y: "binary" },
      where: { p: "1 / (1 + exp(-z))", L: "-y log(p) - (1 - y) log(1 - p)" },
    },
    "derivative(L, z)",
    "derivative(L, p) * derivative(p, z)",
    "(-y / p + (1 - y) / (1 - p)) * p * (1 - p)",
    "p - y",
  ],
  "squared error's gradient": [
    { letters: { z: "real", y: "binary" }, where: sigma },
    "derivative((sigma(z) - y)^2 / 2, z)",
    "(sigma(z) - y) * sigma(z) * (1 - sigma(z))",
  ],
  "a weight's gradient": [
    {
      letters: { w: "reals", x: "reals", y: "binary", k: "index" },
      where: { ...sigma, s: "sum(j, w[j] x[j])" },
    },
    "derivative(y * s - log(1 + exp(s)), w[k])",
    "(y - sigma(s)) * x[k]",
  ],
  "an odds ratio": [
    { letters: { a: "real", b: "real", x: "real" }, where: { "odds(u)": "exp(a + b u)" } },
    "odds(x + 1) / odds(x)",
    "exp(b)",
  ],
  "Bayes' rule in log-odds": [
    { letters: { p: "probability", a: "positive", b: "positive" }, where: sigma },
    "p a / (p a + (1 - p) b)",
    "sigma(log(p / (1 - p)) + log(a / b))",
  ],
  "two scores": [
    { letters: { a: "real", b: "real" }, where: sigma },
    "exp(a) / (exp(a) + exp(b))",
    "1 / (1 + exp(b - a))",
    "sigma(a - b)",
  ],
  "a shift of the softmax": [
    SCORES,
    "p[i]",
    "exp(z[i] + c) / sum(j, exp(z[j] + c))",
    "exp(z[i] - max(z)) / sum(j, exp(z[j] - max(z)))",
  ],
  "the softmax sums to 1": [SCORES, "sum(i, p[i])", "sum(i, exp(z[i])) / sum(j, exp(z[j]))", "1"],
  "log softmax": [SCORES, "log(p[i])", "z[i] - lse(z)"],
  "a stable log-sum-exp": [
    SCORES,
    "lse(z)",
    "log(exp(max(z)) * sum(j, exp(z[j] - max(z))))",
    "max(z) + log(sum(j, exp(z[j] - max(z))))",
  ],
  "bounds on log-sum-exp": [SCORES, "max(z) <= lse(z)", "<= max(z) + log(count(z))"],
  "the gradient of log-sum-exp": [
    SCORES,
    "derivative(max(z) + log(sum(j, exp(z[j] - max(z)))), z[k])",
    "derivative(lse(z), z[k])",
    "p[k]",
  ],
  "the softmax's Jacobian": [
    SCORES,
    "derivative(p[i], z[k])",
    "(i == k) * p[i] - p[i] * p[k]",
    "p[i] * ((i == k) - p[k])",
  ],
  "its rows sum to 0": [SCORES, "sum(k, derivative(p[i], z[k]))", "p[i] - p[i] * sum(k, p[k])", "0"],
  "the Hessian of log-sum-exp": [
    SCORES,
    "derivative(derivative(lse(z), z[i]), z[k])",
    "(i == k) p[i] - p[i] p[k]",
  ],
  "a ratio of chances": [SCORES, "log(p[i] / p[k])", "z[i] - z[k]"],
  "the gradient at a temperature": [
    {
      letters: { z: "reals", y: "distribution", T: "positive", i: "index" },
      where: { "p[i]": "exp(z[i] / T) / sum(j, exp(z[j] / T))", L: "-sum(j, y[j] log(p[j]))" },
    },
    "derivative(L, z[i])",
    "-sum(j, y[j] ((i == j) - p[i])) / T",
    "(p[i] - y[i]) / T",
  ],
  "the softmax's entropy": [SCORES, "-sum(i, p[i] log(p[i]))", "lse(z) - sum(i, p[i] z[i])"],
  "Gibbs' inequality": [
    TWO,
    "sum(i, p[i] log(q[i] / p[i]))",
    "<= sum(i, p[i] (q[i] / p[i] - 1))",
    "sum(i, q[i]) - sum(i, p[i])",
    "0",
  ],
  "cross-entropy in two parts": [
    TWO,
    "-sum(i, p[i] log(q[i]))",
    "-sum(i, p[i] log(p[i])) + sum(i, p[i] log(p[i] / q[i]))",
  ],
  "the greatest entropy": [TWO, "sum(i, p[i] log(1 / p[i]))", "<= log(sum(i, p[i] / p[i]))", "log(count(p))"],
  "EM's lower bound": [
    { letters: { a: "positives", q: "distribution" } },
    "log(sum(i, a[i]))",
    "log(sum(i, q[i] * a[i] / q[i]))",
    ">= sum(i, q[i] log(a[i] / q[i]))",
  ],
  "the gap in that bound": [
    { letters: { a: "positives", q: "distribution" }, where: { "r[i]": "a[i] / sum(a)" } },
    "log(sum(a)) - sum(i, q[i] log(a[i] / q[i]))",
    "sum(i, q[i] log(q[i] / r[i]))",
  ],
  "the logarithm lies under its tangent": [{ letters: { x: "positive" } }, "1 - 1 / x <= log(x)", "<= x - 1"],
  "MaxEnt's gradient": [
    {
      letters: { w: "reals", f: "matrix", y: "index", k: "index" },
      where: { "s[c]": "sum(j, w[j] f[c, j])", Z: "sum(c, exp(s[c]))" },
    },
    "derivative(s[y] - log(Z), w[k])",
    "f[y, k] - sum(c, exp(s[c]) / Z * f[c, k])",
  ],
  "MaxEnt's Lagrangian": [
    { letters: { p: "positives", f: "reals", lambda: "real", i: "index" } },
    "derivative(-sum(j, p[j] log(p[j])) + lambda * sum(j, p[j] f[j]), p[i])",
    "-log(p[i]) - 1 + lambda f[i]",
  ],
  "the normaliser's curvature is a variance": [
    { letters: { w: "real", f: "reals" }, where: { Z: "sum(j, exp(w f[j]))", "p[j]": "exp(w f[j]) / Z" } },
    "derivative(derivative(log(Z), w), w)",
    "sum(j, p[j] f[j]^2) - sum(j, p[j] f[j])^2",
    ">= 0",
  ],
  "a count's best chance": [
    {
      letters: { k: "positive", m: "positive", q: "probability" },
      where: { p: "k / (k + m)", "L(x)": "k log(x) + m log(1 - x)" },
    },
    "derivative(L(q), q) = k / q - m / (1 - q)",
    "k / p = m / (1 - p)",
    "L(q) <= L(p)",
  ],
  "a step keeps the total": [CHAIN, "sum(j, sum(i, p[i] A[i, j]))", "sum(i, p[i] sum(j, A[i, j]))", "1"],
  "two steps": [CHAIN, "sum(j, sum(i, p[i] A[i, j]) * A[j, k])", "sum(i, p[i] * sum(j, A[i, j] A[j, k]))"],
  "two states at rest": [
    { letters: { a: "probability", b: "probability" }, where: { s: "b / (a + b)" } },
    "s (1 - a) + (1 - s) b",
    "s + b - s (a + b)",
    "s",
  ],
  "a stay's length": [
    { letters: { a: "probability" } },
    "(1 - a) * derivative(1 / (1 - a), a)",
    "1 / (1 - a)",
  ],
  "two states in continuous time": [
    {
      letters: { a: "positive", b: "positive", t: "positive" },
      where: { p: "(b + a exp(-(a + b) t)) / (a + b)" },
    },
    "derivative(p, t)",
    "-a exp(-(a + b) t)",
    "-a p + b (1 - p)",
  ],
  "Viterbi's step": [
    { letters: { d: "positives", A: "transitions", b: "positives" } },
    "max(j, max(i, d[i] A[i, j] b[j]))",
    "max(j, b[j] * max(i, d[i] A[i, j]))",
    "<= sum(j, b[j] * sum(i, d[i] A[i, j]))",
  ],
  "a CRF's normaliser": [
    { letters: { u: "reals", v: "reals", W: "matrix" } },
    "sum(i, sum(j, exp(u[i] + W[i, j] + v[j])))",
    "sum(j, exp(v[j]) * sum(i, exp(u[i]) exp(W[i, j])))",
  ],
  "a product in logarithms": [
    { letters: { p: "distribution", n: "positives" } },
    "log(prod(j, p[j]^n[j]))",
    "sum(j, n[j] log(p[j]))",
  ],
  "a normal's score": [
    { letters: { x: "real", mu: "real", s: "positive" }, where: normal },
    "derivative(log(N(x, mu, s)), mu) = (x - mu) / s^2",
    "derivative(log(N(x, mu, s)), s) = (x - mu)^2 / s^3 - 1 / s",
  ],
  "two normals give a line": [
    { letters: { x: "real", a: "real", b: "real", s: "positive" }, where: normal },
    "log(N(x, a, s) / N(x, b, s))",
    "(a - b) x / s^2 + (b^2 - a^2) / (2 s^2)",
  ],
  "a weighted mean is best": [
    { letters: { x: "reals", g: "distribution", c: "real" }, where: { m: "sum(t, g[t] x[t])" } },
    "sum(t, g[t] (x[t] - c)^2)",
    "sum(t, g[t] (x[t] - m)^2) + (m - c)^2",
    ">= sum(t, g[t] (x[t] - m)^2)",
  ],
  "a Poisson's score": [
    { letters: { k: "count", r: "positive" } },
    "derivative(log(r^k exp(-r) / k!), r)",
    "k / r - 1",
  ],
  "Bayes' rule": [PAIR, "P(a | b)", "P(b | a) P(a) / P(b)", "P(b | a) P(a) / sum(a, P(b | a) P(a))"],
  "the likeliest cause": [PAIR, "argmax(a, P(a | b))", "argmax(a, P(b | a) P(a))"],
  "mutual information": [
    PAIR,
    "sum(a, sum(b, P(a, b) log(P(a, b) / (P(a) P(b)))))",
    "sum(b, P(b) sum(a, P(a | b) log(P(a | b) / P(a))))",
    ">= 0",
  ],
  "naive Bayes": [
    { parents: { y: [], u: ["y"], v: ["y"] } },
    "P(y | u, v)",
    "P(y) P(u | y) P(v | y) / P(u, v)",
  ],
  "a collider": [
    { parents: { a: [], b: [], c: ["a", "b"] } },
    "P(a | b)",
    "sum(c, P(a) P(c | a, b))",
    "P(a)",
  ],
  "Chapman and Kolmogorov": [
    HMM,
    "P(next | before)",
    "sum(now, P(next, now | before))",
    "sum(now, P(now | before) P(next | now))",
  ],
  "the forward step": [
    HMM,
    "P(past, seen, now)",
    "sum(before, P(past, before) * P(now, seen | before))",
    "sum(before, P(past, before) * P(now | before)) * P(seen | now)",
  ],
  "the backward step": [
    HMM,
    "P(heard, later | now)",
    "sum(next, P(next | now) P(heard, later | next))",
    "sum(next, P(next | now) P(heard | next) P(later | next))",
  ],
  smoothing: [HMM, "P(now | past, seen, later)", "P(past, seen, now) P(later | now) / P(past, seen, later)"],
  "a step's posterior": [
    HMM,
    "P(now, next | seen, heard, later)",
    "P(seen, now) P(next | now) P(heard | next) P(later | next) / P(seen, heard, later)",
  ],
};
