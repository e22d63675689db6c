import { fail, quote } from "../checks/errors";

/** iconv-lite has no table for the first two, and the third's has no euro sign. */
const LEFT_TO_NODE = ["iso-2022-jp", "x-mac-cyrillic", "macintosh"];

/** Bytes as text, with any byte order mark. Undefined if they are not text in this encoding. */
export function decode(bytes: Buffer, label: string): string | undefined {
  const iconv = require("iconv-lite") as typeof import("iconv-lite");
  const name = attempt(() => new TextDecoder(label).encoding) ?? label;
  if (LEFT_TO_NODE.includes(name)) return attempt(() => new TextDecoder(name, { fatal: true }).decode(bytes));
  if (typeof name !== "string" || !iconv.encodingExists(name))
    fail(`there is no encoding ${quote(label)}; name one such as "utf-8", "euc-kr" or "windows-1252"`);
  const text = iconv.decode(bytes, name, { stripBOM: false });
  // Bad UTF-16 shows as a byte left over, half of a pair, or a mark in the other byte order.
  if (name.startsWith("utf-16") && (bytes.length % 2 === 1 || /^\ufffe|\p{Cs}/u.test(text))) return undefined;
  // Other bad bytes become U+FFFD. Where the file itself holds that, the text gives the same bytes back.
  const isWhole =
    !text.includes("\ufffd") || (/^(utf|gb18030)/i.test(name) && iconv.encode(text, name).equals(bytes));
  return isWhole ? text : undefined;
}

function attempt(work: () => string): string | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
