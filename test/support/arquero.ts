// Cells that use Arquero, for the kernel and the page, each with the text that it shows.
const ROWS = '[{ g: "a", x: 1 }, { g: "b", x: 4 }, { g: "a", x: 7 }]';

export const ARQUERO_CELLS = [
  [
    'import * as aq from "arquero"; import { from, op } from "arquero"; import { show, tableOf } from "trellium"',
    "",
  ],
  [`const t = from(${ROWS}); const limit = 3; const { sum } = op`, ""],
  ['t.filter((d) => d.x > 3).array("x")', "[ 4, 7 ]"],
  [
    'JSON.stringify(t.rollup({ a: (d) => op.mean(d.x), b: (d) => aq.op.max(d.x), c: op.min("x"), e: (d) => sum(d.x) }).object())',
    `'{"a":4,"b":7,"c":1,"e":12}'`,
  ],
  ['t.filter(aq.escape((d) => d.x < limit)).array("x")', "[ 1 ]"],
  ['t.params({ limit }).filter((d, $) => d.x > $.limit).array("x")', "[ 4, 7 ]"],
  ['t.params({ limit }).derive({ y: (d) => Math.abs(d.x - limit) }).array("y")', "[ 2, 1, 4 ]"],
  [
    'import { op as o } from "arquero"; t.groupby("g").derive({ y: ({ x }) => x - (o.lag(x) ?? 0) }).array("y")',
    "[ 1, 4, 6 ]",
  ],
  ['t.join(from([{ g: "b", y: 9 }]), (a, b) => op.equal(a.g, b.g)).array("y")', "[ 9 ]"],
  ['const back = tableOf(t.orderby(aq.desc("x"))); const rows = back.rows({ numbers: ["x"] })', ""],
  ["t.objects()[0].x + t.object(1).x + [...t][2].x", "12"],
  ['const xs: number[] = t.array("x"); [xs, t.array("x", Int32Array).length]', "[ [ 1, 4, 7 ], 3 ]"],
  ["rows.map(({ x }) => x.toFixed(1))", "[ '7.0', '4.0', '1.0' ]"],
];
