// just-bash's own `od` passes over the options that it does not know.
import { parseArgs } from "node:util";
import { loadJustBash } from "./packages.mjs";
import { inputOf } from "./shell-commands.mjs";

const { defineCommand } = await loadJustBash();

const [VALUE, FLAG] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
const OPTIONS = { A: VALUE, N: VALUE, j: VALUE, t: VALUE, b: FLAG, c: FLAG, x: FLAG, v: FLAG };
/** @type {Record<string, string>} */
const SHORT_TYPES = { b: "o1", c: "c", x: "x2" };
/** @type {Record<string, number>} */
const RADIXES = { o: 8, d: 10, u: 10, x: 16 };
/** @type {Record<number, string>} */
const ESCAPES = { 0: "\\0", 7: "\\a", 8: "\\b", 9: "\\t", 10: "\\n", 11: "\\v", 12: "\\f", 13: "\\r" };
const LINE_BYTES = 16;

/** @param {Buffer} line @param {string} type */
function cells(line, type) {
  if (type === "c") {
    const shown = (/** @type {number} */ byte) =>
      byte >= 32 && byte < 127 ? String.fromCharCode(byte) : byte.toString(8).padStart(3, "0");
    return [...line].map((byte) => (ESCAPES[byte] ?? shown(byte)).padStart(3));
  }
  const [size, radix] = [Number(type[1]), RADIXES[type.charAt(0)]];
  const width = (256 ** size - 1).toString(radix).length;
  const padded = Buffer.concat([line, Buffer.alloc(size)]);
  return Array.from({ length: Math.ceil(line.length / size) }, (_, index) =>
    padded
      .readUIntLE(index * size, size)
      .toString(radix)
      .padStart(width, radix === 10 ? " " : "0"),
  );
}

export const od = defineCommand("od", async (args, context) => {
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, allowPositionals: true, tokens: true });
  const { A: base = "o", j: skip = "0", N: count } = values;
  const [type = "o2", ...more] = tokens.flatMap((token) =>
    token.kind !== "option" ? [] : ((token.name === "t" ? token.value : SHORT_TYPES[token.name]) ?? []),
  );
  if (
    more.length > 0 ||
    !/^[nodx] (c|[oux][124]) (0|[1-9]\d*) (0|[1-9]\d*)$/.test(`${base} ${type} ${skip} ${count ?? 0}`)
  ) {
    throw new Error("the portable sandbox takes one type (c, or o, u or x with 1, 2 or 4), and decimal counts");
  }
  const inputs = (positionals.length > 0 ? positionals : ["-"]).map((path) =>
    path === "-" ? inputOf(context) : context.fs.readFileBuffer(context.fs.resolvePath(context.cwd, path)),
  );
  const bytes = Buffer.concat(await Promise.all(inputs))
    .subarray(Number(skip))
    .subarray(0, count ? Number(count) : undefined);
  /** @param {number} at */
  const address = (at) =>
    base === "n" ? "" : (Number(skip) + at).toString(RADIXES[base]).padStart(base === "x" ? 6 : 7, "0");
  const lines = [];
  for (let at = 0; at < bytes.length; at += LINE_BYTES) {
    const line = bytes.subarray(at, at + LINE_BYTES);
    const repeats = !values.v && at > 0 && line.equals(bytes.subarray(at - LINE_BYTES, at));
    if (!repeats) lines.push([address(at), ...cells(line, type)].join(" "));
    else if (lines.at(-1) !== "*") lines.push("*");
  }
  if (base !== "n") lines.push(address(bytes.length));
  return { stdout: lines.map((line) => `${line}\n`).join(""), stderr: "", exitCode: 0 };
});
