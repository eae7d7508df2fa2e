import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { workerData as hasJob, parentPort, receiveMessageOnPort } from "node:worker_threads";
import { createOutput, stopAt } from "./channels.mjs";
import { pythonBuild } from "./packages.mjs";
import { addDevice, mountFiles } from "./python-files.mjs";

/** @import { PythonJob } from "../protocol" */

const NETWORK_UNREACHABLE = 40;
const MOST_HEAP_BYTES = 512 * 1024 * 1024;
const NO_PROGRAMS = "Python cannot start other programs in the portable sandbox.";

const require = createRequire(import.meta.url);
const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);

/** @type {PythonJob | undefined} */
let job;
let output = createOutput(false);
/** @type {ReturnType<typeof mountFiles> | undefined} */
let files;
/** @type {Set<string>} */
const problems = new Set();

/** The module's imports are all that Python can reach, and only sockets lead out of this thread. @param {any} imports */
function confine({ env }) {
  env.__syscall_socket = () => {
    problems.add("The portable sandbox has no sockets, which Python needs for the network and for asyncio.");
    return -NETWORK_UNREACHABLE;
  };
  env._emscripten_system = () => {
    problems.add(NO_PROGRAMS);
    return -1;
  };
  const resize = env.emscripten_resize_heap;
  env.emscripten_resize_heap = (/** @type {number} */ bytes) => {
    if (job && bytes >>> 0 > job.limits.memoryBytes) stopAt("memory");
    if (bytes >>> 0 > MOST_HEAP_BYTES) problems.add("Python has at most 512 MB of memory in the portable sandbox.");
    return resize(bytes);
  };
}

const { FS, callMain } = await require(join(pythonBuild, "python.cjs"))({
  thisProgram: "/usr/bin/python3",
  noInitialRun: true,
  noFSInit: true,
  /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} done */
  instantiateWasm(imports, done) {
    confine(imports);
    done(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(pythonBuild, "python.wasm"))), imports));
  },
  preRun: (/** @type {any} */ { ENV }) => Object.assign(ENV, { PYTHONHOME: "/", PYTHONPATH: "/lib/python313.zip" }),
  // The build's own notices. A script's output goes through the devices below.
  print() {},
  printErr() {},
});

/** @param {Uint8Array} bytes */
function writeError(bytes) {
  const text = Buffer.from(bytes).toString();
  // The build is instrumented, and complains at its exit that it cannot save a profile.
  if (text.startsWith("LLVM Profile Error")) return;
  if (text.includes("emscripten does not support processes")) problems.add(NO_PROGRAMS);
  if (text.includes("can't start new thread")) problems.add("Python cannot start threads in the portable sandbox.");
  output.write("stderr", bytes);
}

function takeJob() {
  port.postMessage("waiting");
  Atomics.wait(hasJob, 0, 0);
  job = /** @type {PythonJob} */ (receiveMessageOnPort(port)?.message);
  output = createOutput(job.capture);
  files = mountFiles(FS, job);
  return Buffer.from(JSON.stringify({ args: job.args, cwd: job.cwd, env: job.env }));
}

FS.mkdirTree("/lib/python3.13/lib-dynload");
FS.writeFile("/lib/python313.zip", readFileSync(join(pythonBuild, "python313.zip")), { canOwn: true });
addDevice(FS, "/dev/stdin", { content: () => job?.stdin ?? new Uint8Array() });
addDevice(FS, "/dev/stdout", { write: (bytes) => output.write("stdout", bytes) });
addDevice(FS, "/dev/stderr", { write: writeError });
addDevice(FS, "/dev/job", { content: takeJob });
addDevice(FS, "/dev/has-job", { content: () => Uint8Array.of(Number(Atomics.load(hasJob, 0))) });
FS.open("/dev/stdin", "r");
FS.open("/dev/stdout", "w");
FS.open("/dev/stderr", "w");
FS.writeFile("/lib/launcher.py", readFileSync(new URL("../guest/launcher.py", import.meta.url)));

let exitCode = 1;
try {
  exitCode = callMain(["-B", "-X", "utf8", "/lib/launcher.py"]);
} catch (error) {
  output.write("stderr", Buffer.from(`Python crashed: ${/** @type {Error} */ (error).message}\n`));
}
if (!files) throw new Error("Python did not start.");
port.postMessage({ ...output.finish(exitCode), entries: files.changeable(), problems });
