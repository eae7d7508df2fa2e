import { createOutput, stopAt } from "./channels.mjs";
import { runJavaScript } from "./javascript.mjs";
import { loadJustBash } from "./packages.mjs";
import { runPython } from "./python.mjs";
import { asShellSource } from "./shell-source.mjs";

const { Bash, bytesOutput, defineCommand, latin1FromBytes, unsafeBytesFromLatin1 } = await loadJustBash();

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
  const result = await createShell(machine, env)
    .exec(source, {
      cwd,
      env: positional,
      rawScript: true,
      stdin: Buffer.from(stdin).toString("latin1"),
      stdinKind: "bytes",
    })
    .catch((error) => ({ stdout: error.stdout ?? "", stderr: `bash: ${error.message}\n`, exitCode: 1 }));
  const finished = {
    exitCode: result.exitCode & 255,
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
      `The script reached a limit of the portable sandbox's shell: ${ownLimit.split(", increase")[0]}.`,
    );
  return finished;
}

/** @param {Machine} machine @param {Record<string, string>} env */
function createShell(machine, env) {
  const { fs, job } = machine;
  const customCommands = Object.entries(INTERPRETERS).map(([name, run]) =>
    defineCommand(name, async (args, context) => {
      const stdin = Buffer.from(latin1FromBytes(context.stdin), "latin1");
      const exported = { ...env, ...context.exportedEnv };
      const { exitCode, stdout, stderr } = await run(machine, {
        args,
        cwd: context.cwd,
        env: exported,
        stdin,
        capture: true,
      });
      const bytes = unsafeBytesFromLatin1(Buffer.from(stdout).toString("latin1"));
      return { ...bytesOutput(bytes), stderr: Buffer.from(stderr).toString(), exitCode };
    }),
  );
  const executionLimits = {
    ...Object.fromEntries(UNCOUNTED.map((name) => [name, Number.MAX_SAFE_INTEGER])),
    maxExecutionTimeMs: Math.max(1, machine.deadline - Date.now() + 1),
    maxCallDepth: 1000,
    maxStringLength: job.limits.memoryBytes,
    // It counts what goes into pipes and files too, so the server caps the real output.
    maxOutputSize: Math.max(job.limits.memoryBytes / 2, job.limits.diskBytes * 2) | 0,
  };
  // The interpreter reads scripts as `asShellSource` gives them, and commands read files as they are.
  const scripts = Object.create(fs, {
    readFile: {
      configurable: true,
      value: async (/** @type {string} */ path, /** @type {any} */ options) =>
        options ? fs.readFile(path, options) : asShellSource(path, await fs.readFile(path)),
    },
  });
  const bash = machine.setUp(() => new Bash({ fs: scripts, cwd: "/work", env, customCommands, executionLimits }));
  /** @type {Map<string, import("just-bash").Command>} */
  const commands = Reflect.get(bash, "commands");
  for (const [name, command] of commands) {
    commands.set(name, {
      ...command,
      execute: (args, context) =>
        command.execute(args, name === "bash" || name === "sh" ? keepingIndents(context) : { ...context, fs }),
    });
  }
  return bash;
}

/** Unless told otherwise, just-bash strips the indents of a nested script, inside its strings too. @param {any} context */
function keepingIndents(context) {
  const raw = (/** @type {Function | undefined} */ exec) =>
    exec &&
    ((/** @type {string} */ source, /** @type {object} */ options) => exec(source, { ...options, rawScript: true }));
  return { ...context, exec: raw(context.exec), execWithInheritedStdin: raw(context.execWithInheritedStdin) };
}
