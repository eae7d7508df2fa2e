import { createOutput, stopAt } from "./channels.mjs";
import { runJavaScript } from "./javascript.mjs";
import { loadJustBash } from "./packages.mjs";
import { runPython } from "./python.mjs";
import { createAdditions } from "./shell-additions.mjs";
import { arithmetic, TOO_LARGE } from "./shell-arithmetic.mjs";
import { asOutput, inputOf, mended } from "./shell-commands.mjs";
import { od } from "./shell-od.mjs";
import { asShellSource } from "./shell-source.mjs";

const { Bash, defineCommand } = await loadJustBash();

/** @import { Command } from "just-bash" */
/** @import { Machine } from "./machine.mjs" */
/** @import { Finished, Invocation } from "../protocol" */

const INTERPRETERS = { python3: runPython, python: runPython, node: runJavaScript, tsx: runJavaScript };

/** Counts of steps, which time and memory bound already. */
const UNCOUNTED = `maxCommandCount maxLoopIterations maxAwkIterations maxSedIterations maxJqIterations maxWorkUnits
  maxTraversalWork maxGlobOperations maxArrayElements maxQueryElements maxCsvRows maxCsvCells maxInputBytes
  maxBraceExpansionResults`.split(/\s+/);

const OWN_LIMIT = /^.*(?:executionLimits\.|limit exceeded|exceeded .*limit|too many (?:iterations|commands)).*$/m;

/** @param {Machine} machine @param {Invocation} invocation */
export async function runShellScript(machine, invocation) {
  const [path = ""] = invocation.args;
  return runShell(machine, asShellSource(path, await machine.fs.readFile(path), true), invocation);
}

/**
 * `args` are `$0` and what follows.
 * @param {Machine} machine @param {string} source @param {Invocation} invocation @returns {Promise<Finished>}
 */
export async function runShell(machine, source, { args, cwd, env, stdin, capture }) {
  const rest = args.slice(1);
  const positional = {
    ...Object.fromEntries(args.entries()),
    "#": `${rest.length}`,
    "@": rest.join(" "),
    "*": rest.join(" "),
  };
  let lostWrite = false;
  const { commands, plugin, runExitTraps } = createAdditions();
  const shell = createShell(machine, env, commands, ({ message }) => {
    lostWrite = true;
    machine.problems.add(`A redirection could not write its file (${message}). Only /work and /tmp can be changed.`);
  });
  shell.registerTransformPlugin(plugin);
  machine.setUp(() => machine.fs.writeFileSync("/dev/stdin", stdin));
  const result = await shell
    .exec(source, {
      cwd,
      env: positional,
      rawScript: true,
      stdin: Buffer.from(stdin).toString("latin1"),
      stdinKind: "bytes",
    })
    .then((ended) => (Date.now() < machine.deadline ? runExitTraps(shell, ended) : ended))
    .catch((error) => ({ stdout: error.stdout ?? "", stderr: `bash: ${error.message}\n`, exitCode: 1 }));
  if (arithmetic.refused) machine.problems.add(TOO_LARGE);
  const finished = {
    exitCode: result.exitCode & 255 || Number(lostWrite || arithmetic.refused),
    stdout: Buffer.from(result.stdout),
    stderr: Buffer.from(result.stderr),
  };
  const ownLimit = result.exitCode === 0 ? undefined : OWN_LIMIT.exec(result.stderr)?.[0];
  const limit = Date.now() >= machine.deadline ? "time" : /string length/i.test(ownLimit ?? "") && "memory";
  if (limit) {
    const output = createOutput(capture);
    output.write("stdout", finished.stdout);
    output.write("stderr", finished.stderr);
    stopAt(limit);
  }
  if (ownLimit)
    machine.problems.add(
      `The script reached a limit of the portable sandbox's shell: ${ownLimit.replace(/^bash: |, increase.*/g, "")}.`,
    );
  return finished;
}

/**
 * @param {Machine} machine @param {Record<string, string>} env
 * @param {Command[]} added @param {(error: Error) => void} onLostWrite
 */
function createShell(machine, env, added, onLostWrite) {
  const { fs, job } = machine;
  const interpreters = Object.entries(INTERPRETERS).map(([name, run]) =>
    defineCommand(name, async (args, context) => {
      const variables = { ...env, ...context.exportedEnv };
      const done = await run(machine, {
        args,
        cwd: context.cwd,
        env: variables,
        stdin: inputOf(context),
        capture: true,
      });
      return { ...asOutput(done.stdout), stderr: Buffer.from(done.stderr).toString(), exitCode: done.exitCode };
    }),
  );
  const executionLimits = {
    ...Object.fromEntries(UNCOUNTED.map((name) => [name, Number.MAX_SAFE_INTEGER])),
    maxExecutionTimeMs: Math.max(1, machine.deadline - Date.now() + 1),
    maxCallDepth: 1000,
    maxStringLength: job.limits.memoryBytes,
    // It counts what goes into pipes and files too, so the server caps the real output.
    maxOutputSize: job.limits.memoryBytes + 2 * job.limits.diskBytes,
  };
  /** What the interpreter itself does with files. Commands get the plain file system. @type {Partial<typeof fs>} */
  const forInterpreter = {
    readFile: async (path, options) => asShellSource(path, await fs.readFile(path, options)),
    // A redirection that throws would end the whole script and lose its output.
    writeFile: (...args) => fs.writeFile(...args).catch(onLostWrite),
    appendFile: (...args) => fs.appendFile(...args).catch(onLostWrite),
  };
  const view = Object.assign(Object.create(fs), forInterpreter);
  const customCommands = [...interpreters, od, ...added];
  const bash = machine.setUp(() => new Bash({ fs: view, cwd: "/work", env, customCommands, executionLimits }));
  /** @type {Map<string, Command>} */
  const commands = Reflect.get(bash, "commands");
  for (const [name, command] of commands) {
    commands.set(name, { ...command, execute: mended(machine, command) });
  }
  return bash;
}
