// What scripts commonly expect of Bash, and just-bash lacks.
import { loadJustBash } from "./packages.mjs";

const { defineCommand, parse } = await loadJustBash();

/** @import { Bash, Command, ScriptNode } from "just-bash" */

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is shell syntax
const PRELUDE = parse('__running=1; __call() { [ $# -eq 0 ] || "$1" "${@:2}"; }').statements;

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

/**
 * just-bash takes `$command` or `"$@"` for one name, so a function is given the words to split. It also drops the
 * variables at an `exit`, so they are noted on the way there.
 * @param {any} node
 */
function rewrite(node) {
  if (typeof node !== "object" || node === null) return;
  for (const child of Object.values(node)) rewrite(child);
  if (node.type !== "SimpleCommand") return;
  if (node.name?.parts.length === 1 && node.name.parts[0].value === "exit") {
    const { args } = /** @type {any} */ (parse("exit $(__exiting $?)").statements[0]).pipelines[0].commands[0];
    if (node.args.length > 0) args[0].parts[0].body.statements[0].pipelines[0].commands[0].args = node.args;
    node.args = args;
  } else if (JSON.stringify(node.name).includes('"ParameterExpansion"')) {
    node.args = [node.name, ...node.args];
    node.name = { type: "Word", parts: [{ type: "Literal", value: "__call" }] };
  }
}

/** For one shell. `runExitTraps` is to be called when its script has ended. */
export function createAdditions() {
  /** By script. @type {Map<string | undefined, { handler: string, env: Record<string, string>, cwd: string }>} */
  const traps = new Map();
  /** @type {ScriptNode["statements"]} */
  const functions = [];
  let exiting = false;

  const trap = defineCommand("trap", async (args, { env, cwd }) => {
    const [handler = "-", ...signals] = args[0] === "--" ? args.slice(1) : args;
    // No signal ever arrives here.
    if (signals.some((signal) => /^(EXIT|0)$/i.test(signal)))
      traps.set(env.get("0"), { handler, env: Object.fromEntries(env), cwd });
    return printed("");
  });
  const noteExit = defineCommand("__exiting", async (args, { env, cwd }) => {
    Object.assign(traps.get(env.get("0")) ?? {}, { env: Object.fromEntries(env), cwd });
    return printed(args.join(" "));
  });

  const plugin = {
    name: "additions",
    /** @param {{ ast: ScriptNode }} context */
    transform({ ast }) {
      if (!exiting) ast.statements.push(...parse("exit").statements);
      rewrite(ast);
      const statements = [...PRELUDE, ...(exiting ? functions : []), ...ast.statements];
      functions.push(...ast.statements.filter((each) => each.pipelines[0]?.commands[0]?.type === "FunctionDef"));
      return { ast: { ...ast, statements } };
    },
  };

  /** @param {Bash} bash @param {{ stdout: string, stderr: string, exitCode: number, env?: Record<string, string> }} result */
  async function runExitTraps(bash, result) {
    exiting = true;
    // When `set -e` ends a script, its variables come with the result.
    if (result.env?.__running) Object.assign(traps.get(result.env[0]) ?? {}, { env: result.env });
    for (const { handler, env, cwd } of [...traps.values()].reverse()) {
      if (handler === "-") continue;
      const source = `(exit ${result.exitCode}); ${handler}\nexit ${result.exitCode}`;
      const { stdout, stderr, exitCode } = await bash.exec(source, {
        env,
        cwd,
        rawScript: true,
      });
      result = { stdout: result.stdout + stdout, stderr: result.stderr + stderr, exitCode };
    }
    return result;
  }

  return { commands: [...PROGRAMS, trap, noteExit], plugin, runExitTraps };
}
