// What scripts commonly expect of Bash, and just-bash lacks.
import { loadJustBash } from "./packages.mjs";

const { defineCommand, parse } = await loadJustBash();

/** @import { Bash, Command, ScriptNode } from "just-bash" */

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is shell syntax
const CALL = parse('__call() { [ $# -eq 0 ] || "$1" "${@:2}"; }').statements;

/** @param {string} stdout */
const printed = (stdout) => ({ stdout, stderr: "", exitCode: 0 });

/** @type {Command[]} */
const PROGRAMS = [
  defineCommand("uname", async (args) => printed(args.includes("-m") ? "wasm32\n" : "Linux\n")),
  defineCommand("realpath", async (args, { fs, cwd }) => {
    const paths = args.filter((arg) => !/^(-[emqs]|--)$/.test(arg));
    const option = paths.find((path) => path.startsWith("-"));
    if (option) return { stdout: "", stderr: `realpath: ${option} is not supported here\n`, exitCode: 1 };
    const whole = paths.map((path) => fs.resolvePath(cwd, path));
    const real = await Promise.all(whole.map((path) => fs.realpath(path).catch(() => path)));
    return printed(real.map((path) => `${path}\n`).join(""));
  }),
];

/** just-bash takes `$command` or `"$@"` for one name, so a function is given the words to split. @param {any} node */
function splitComputedCommands(node) {
  if (typeof node !== "object" || node === null) return;
  for (const child of Object.values(node)) splitComputedCommands(child);
  if (node.type !== "SimpleCommand" || !JSON.stringify(node.name).includes('"ParameterExpansion"')) return;
  node.args = [node.name, ...node.args];
  node.name = { type: "Word", parts: [{ type: "Literal", value: "__call" }] };
}

/** For one shell. `runExitTraps` is to be called when its script has ended. */
export function createAdditions() {
  /** By script. @type {Map<string | undefined, { handler: string, env: Map<string, string>, cwd: string }>} */
  const traps = new Map();
  /** @type {ScriptNode["statements"]} */
  const functions = [];
  let exiting = false;

  const trap = defineCommand("trap", async (args, { env, cwd }) => {
    const [handler = "-", ...signals] = args[0] === "--" ? args.slice(1) : args;
    // No signal ever arrives here.
    if (signals.some((signal) => /^(EXIT|0)$/i.test(signal))) traps.set(env.get("0"), { handler, env, cwd });
    return printed("");
  });

  const plugin = {
    name: "additions",
    /** @param {{ ast: ScriptNode }} context */
    transform({ ast }) {
      splitComputedCommands(ast);
      const statements = [...CALL, ...(exiting ? functions : []), ...ast.statements];
      functions.push(...ast.statements.filter((each) => each.pipelines[0]?.commands[0]?.type === "FunctionDef"));
      return { ast: { ...ast, statements } };
    },
  };

  /** @param {Bash} bash @param {{ stdout: string, stderr: string, exitCode: number }} result */
  async function runExitTraps(bash, result) {
    exiting = true;
    for (const { handler, env, cwd } of [...traps.values()].reverse()) {
      if (handler === "-") continue;
      const source = `(exit ${result.exitCode}); ${handler}\nexit ${result.exitCode}`;
      const { stdout, stderr, exitCode } = await bash.exec(source, {
        env: Object.fromEntries(env),
        cwd,
        rawScript: true,
      });
      result = { stdout: result.stdout + stdout, stderr: result.stderr + stderr, exitCode };
    }
    return result;
  }

  return { commands: [...PROGRAMS, trap], plugin, runExitTraps };
}
