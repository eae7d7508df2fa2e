import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { resolveModule } from "./javascript-bundle.mjs";
import { LOCALE_METHOD } from "./javascript-module.mjs";

const REVIVE = {
  number: Number,
  bigint: BigInt,
  string: String,
  date: (/** @type {string} */ time) => new Date(Number(time)),
};

/** JSON made null of what was undefined. @param {any[]} settings @returns {[any, any]} */
const localeSettings = ([locales, options]) => [locales ?? undefined, options ?? undefined];

/** @param {Uint8Array} bytes */
const pack = (bytes) => Buffer.from(bytes).toString("latin1");
/** @param {string} packed */
const unpack = (packed) => Buffer.from(packed, "latin1");

/**
 * All that a JavaScript guest can ask for. Bytes travel as Latin-1 text, and paths are those of the machine.
 * @param {import("./machine.mjs").Machine} machine
 * @param {import("../protocol").Invocation} invocation
 * @param {ReturnType<typeof import("./channels.mjs").createOutput>} output
 */
export function hostCalls(machine, { stdin }, output) {
  const { fs } = machine;
  /** @param {string} path */
  const read = async (path) => (path === "/dev/stdin" ? stdin : fs.readFileBuffer(path));
  return {
    /** @param {string} text @param {BufferEncoding} from @param {BufferEncoding} to */
    recode: (text, from, to) => Buffer.from(String(text), from).toString(to),
    /** @param {string} path @param {BufferEncoding} encoding */
    read: async (path, encoding) => Buffer.from(await read(path)).toString(encoding),
    /** @param {string} path @param {string} text @param {BufferEncoding} encoding @param {boolean} append */
    write(path, text, encoding, append) {
      const bytes = Buffer.from(String(text), encoding);
      if (path === "/dev/stdout") return output.write("stdout", bytes);
      if (path === "/dev/stderr") return output.write("stderr", bytes);
      return append ? fs.appendFile(path, bytes) : fs.writeFile(path, bytes);
    },
    /** @param {string} method @param {unknown[]} args */
    fs(method, ...args) {
      if (!/^(l?stat|exists|mkdir|readdirWithFileTypes|rm|cp|mv|chmod|symlink|readlink|realpath)$/.test(method)) return;
      return Reflect.get(fs, method).apply(fs, args);
    },
    /** @param {string} name @param {string} from */
    resolve: (name, from) => resolveModule(fs, name, from),
    /** @param {number} milliseconds */
    sleep: (milliseconds) => sleep(milliseconds),
    /** @param {keyof typeof REVIVE} kind @param {string} text @param {string} method @param {unknown[]} settings */
    localize(kind, text, method, settings) {
      if (!Object.hasOwn(REVIVE, kind) || !LOCALE_METHOD.test(method)) return;
      const value = REVIVE[kind](text);
      return Reflect.get(Object(value), method).call(value, ...localeSettings(settings));
    },
    /** @param {string} a @param {string} b @param {unknown[]} settings */
    collate: (a, b, settings) => new Intl.Collator(...localeSettings(settings)).compare(a, b),
    now: () => Date.now(),
    /** @param {number} size */
    random: (size) => pack(randomBytes(size)),
    /** @param {string} algorithm @param {string} packed */
    hash: (algorithm, packed) => pack(createHash(algorithm).update(unpack(packed)).digest()),
    /** @param {string} source @param {string[]} args @param {string} cwd @param {Record<string, string>} env @param {string} input */
    async shell(source, args, cwd, env, input) {
      // Imported here, since the shell in turn imports this module.
      const { runShell } = await import("./shell.mjs");
      const done = await runShell(machine, source, {
        args: ["sh", ...args],
        cwd,
        env,
        stdin: unpack(input),
        capture: true,
      });
      return { status: done.exitCode, stdout: pack(done.stdout), stderr: pack(done.stderr) };
    },
  };
}
