import { expect, test } from "vitest";
import { parseConll, parseConllu, parseCsv, readText } from "../../src";
import { fileWith } from "../support/machine";

test("readText gives the same text however the file was saved", () => {
  const text = "café 비\nsun\n";
  for (const saved of [
    text,
    `\ufeff${text}`,
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    text.normalize("NFD"),
  ])
    expect(readText(fileWith(saved))).toBe(text);
  const wide = fileWith(Buffer.from(`\ufeff${text}`, "utf16le"));
  expect(readText(wide, { encoding: "utf-16le" })).toBe(text);
  expect(() => readText(wide)).toThrow(/Name the file's encoding/);
  expect(() => readText(wide, "utf8")).toThrow(/takes an object with encoding/);
});

test("the parse functions take text as it is pasted, and name its line in an error", () => {
  expect(parseCsv("\ufeffday;mm\r\n1;2.5\r\n").numbers("mm")).toEqual([2.5]);
  expect(() => parseCsv("mm\n1\n2 mm").numbers("mm")).toThrow(/the text, line 3/);
  expect(parseConll("cafe\u0301 N\n\nis V", { columns: ["word", "tag"] })).toEqual([
    [{ word: "café", tag: "N" }],
    [{ word: "is", tag: "V" }],
  ]);
  expect(parseConllu("\ufeff1\tRain\train\tNOUN\t_\t_\t0\troot\t_\t_\n")[0][0].upos).toBe("NOUN");
  for (const parse of [parseCsv, parseConllu])
    expect(() => parse(Buffer.from("a"))).toThrow(/must be a string/);
});
