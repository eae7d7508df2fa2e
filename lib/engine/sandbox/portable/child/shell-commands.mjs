// Mends what just-bash's commands do otherwise than the real ones.
import { loadJustBash } from "./packages.mjs";

const { bytesOutput, latin1FromBytes, unsafeBytesFromLatin1 } = await loadJustBash();

/** @import { Command, ResolvedCommandContext as Context } from "just-bash" */

// just-bash orders text with this, in `sort`, `ls` and patterns. The native sandbox's locale, C.UTF-8, orders by bytes.
String.prototype.localeCompare = function (/** @type {string} */ other) {
  let at = 0;
  while (at < this.length && this[at] === other[at]) at++;
  return Math.sign((this.codePointAt(at) ?? -1) - (other.codePointAt(at) ?? -1));
};

/** Characters for private use, which stand in for the bytes above 127. */
const STAND_INS = 0xf700;

/** @param {Uint8Array} bytes */
export const asOutput = (bytes) => bytesOutput(unsafeBytesFromLatin1(Buffer.from(bytes).toString("latin1")));

/** @param {Context} context */
export const inputOf = (context) => Buffer.from(latin1FromBytes(context.stdin), "latin1");

/** @param {import("./machine.mjs").Machine} machine @param {Command} command @returns {Command["execute"]} */
export function mended(machine, command) {
  const { fs } = machine;
  return (args, context) => {
    if (args.includes("/dev/stdin")) machine.setUp(() => fs.writeFileSync("/dev/stdin", inputOf(context)));
    if (command.name === "bash" || command.name === "sh") return command.execute(args, keepingIndents(context));
    if (command.name === "printf") return printBytes(command, args, context);
    return command.execute(args, { ...context, fs });
  };
}

/** It prints `\xff` as the letter ÿ. @param {Command} printf @param {string[]} args @param {Context} context */
async function printBytes(printf, [format = "", ...rest], context) {
  const marked = format.replace(/\\\\|\\x([89a-f][\da-f])|\\([23][0-7]{2})/gi, (whole, hex, octal) =>
    hex || octal ? String.fromCharCode(STAND_INS + Number.parseInt(hex ?? octal, hex ? 16 : 8)) : whole,
  );
  const result = await printf.execute([marked, ...rest], context);
  if (marked === format) return result;
  const parts = result.stdout.split(/([\uf780-\uf7ff])/);
  const bytes = parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - STAND_INS) : Buffer.from(part)));
  return { ...result, ...asOutput(Buffer.concat(bytes)) };
}

/** Unless told otherwise, it strips the indents of a nested script, inside its strings too. @param {Context} context */
function keepingIndents(context) {
  /** @param {Context["exec"]} exec @returns {Context["exec"]} */
  const raw = (exec) => exec && ((source, options) => exec(source, Object.assign({ rawScript: true }, options)));
  return { ...context, exec: raw(context.exec), execWithInheritedStdin: raw(context.execWithInheritedStdin) };
}
