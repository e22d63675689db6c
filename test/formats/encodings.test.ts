import { expect, test } from "vitest";
import { readConll } from "../../src";
import { fileWith } from "../support/machine";

const read = (hex, encoding) =>
  readConll(fileWith(Buffer.from(hex, "hex")), { columns: ["form"], encoding })[0][0].form;

test.each([
  ["euc-kr", "8c63bee7b2e1", "똠양꿍"],
  ["cp949", "8c63bee7b2e1", "똠양꿍"],
  ["ks_c_5601-1987", "8c63", "똠"],
  ["windows-1252", "80939694", "€“–”"],
  ["latin1", "e9", "é"],
  ["windows-1251", "df", "Я"],
  ["utf-16be", "feff0061", "a"],
  ["utf-8", "efbbbf61efbfbd", "a\ufffd"],
  ["utf-16", "fffe6100fdff", "a\ufffd"],
])("%s reads %s as %s", (encoding, hex, text) => expect(read(hex, encoding)).toBe(text));

test.each([
  ["utf-8", "61e9"],
  ["utf-8", "efbfbdf09080"],
  ["euc-kr", "bee7b2"],
  ["windows-1252", "9d"],
])("%s refuses %s", (encoding, hex) =>
  expect(() => read(hex, encoding)).toThrow(`can't be read as ${encoding}. Name the file's encoding`),
);

test("an unknown encoding is named", () =>
  expect(() => read("61", "hangul")).toThrow('no encoding "hangul"'));
