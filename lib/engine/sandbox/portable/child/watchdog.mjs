// A thread of its own, since a script may keep the others busy. Node's heap limit would leave WebAssembly out.
import { parentPort, workerData as server } from "node:worker_threads";
import { stopAt } from "./channels.mjs";

setInterval(() => {
  try {
    // On Windows the parent's number stays after its end, and elsewhere a dead parent may not be reaped yet.
    process.kill(server, 0);
    if (process.ppid === server) return;
  } catch {
    // The server is gone.
  }
  process.kill(process.pid, "SIGKILL");
}, 200);

parentPort?.once("message", (mostBytes) =>
  setInterval(() => process.memoryUsage.rss() > mostBytes && stopAt("memory"), 10),
);
