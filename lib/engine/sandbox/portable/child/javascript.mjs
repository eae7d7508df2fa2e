import { posix } from "node:path";
import { createOutput, stopAt } from "./channels.mjs";
import { bundle } from "./javascript-bundle.mjs";
import { hostCalls } from "./javascript-host.mjs";
import { loadJustBash } from "./packages.mjs";

const { Bash } = await loadJustBash();

const QUICKJS_BYTES = 64 * 1024 * 1024;

/**
 * Does what `node ARGUMENTS` would, in just-bash's QuickJS, with the Node API of ../guest.
 * @param {import("./machine.mjs").Machine} machine
 * @param {import("../protocol").Invocation} invocation
 * @returns {Promise<import("../protocol").Finished>}
 */
export async function runJavaScript(machine, invocation) {
  const output = createOutput(invocation.capture);
  /** @param {"stdout" | "stderr"} pipe @param {string} text @param {number} exitCode */
  const say = (pipe, text, exitCode) => {
    output.write(pipe, Buffer.from(text));
    return output.finish(exitCode);
  };
  const start = invocation.args.findIndex((arg) => !/^--(?!version$|eval$)/.test(arg));
  const [first = "-", ...args] = start < 0 ? [] : invocation.args.slice(start);
  if (first === "-v" || first === "--version") return say("stdout", "v22.0.0\n", 0);
  let path = posix.resolve(invocation.cwd, "[eval]");
  let source;
  if (first === "-") source = Buffer.from(invocation.stdin).toString();
  else if (first === "-e" || first === "--eval") source = args.shift() ?? "";
  else if (first === "-p") source = `console.log(${args.shift()?.replace(/;\s*$/, "")}\n)`;
  else {
    path = posix.resolve(invocation.cwd, first);
    if (!(await machine.fs.exists(path))) return say("stderr", `node: cannot open ${path}: No such file\n`, 1);
    path = await machine.fs.realpath(path);
  }

  const argv = ["/usr/bin/node", ...(source === undefined ? [path] : []), ...args];
  const code = await bundle(machine.fs, path, source, { argv, cwd: invocation.cwd, env: invocation.env });
  const state = { exitCode: 0, exited: false, outOfMemory: false };
  const stop = new AbortController();
  const calls = {
    ...hostCalls(machine, invocation, output),
    /** @param {Partial<typeof state>} change */
    report(change) {
      Object.assign(state, change);
      if (state.exited) stop.abort();
    },
  };
  const quickJs = new Bash({
    javascript: {
      async invokeTool(name, json) {
        try {
          // An exit is an exception inside QuickJS, which a script can catch. After it, nothing has an effect.
          if (state.exited || !Object.hasOwn(calls, name)) throw new Error("The script has ended.");
          return JSON.stringify({ value: await Reflect.get(calls, name)(...JSON.parse(json)) });
        } catch (error) {
          return JSON.stringify({ error: /** @type {Error} */ (error).message });
        }
      },
    },
    executionLimits: { maxJsTimeoutMs: 2 ** 31 - 1, maxJsBridgeRequests: 2 ** 30 },
  });
  const result = await quickJs.exec("js-exec", { args: ["-c", code], signal: stop.signal });
  if (state.outOfMemory || (!state.exited && /out of memory|memory limit/i.test(result.stderr))) {
    if (machine.job.limits.memoryBytes <= QUICKJS_BYTES) stopAt("memory");
    const limit = Math.round(machine.job.limits.memoryBytes / 2 ** 20);
    machine.problems.add(
      `The script ran out of memory. In the portable sandbox, JavaScript gets 64 MB of the memory limit of ${limit} MB.`,
    );
  }
  return state.exited || result.exitCode === 0 ? output.finish(state.exitCode) : say("stderr", result.stderr, 1);
}
