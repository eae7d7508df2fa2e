import { spawn } from "node:child_process";
import { once } from "node:events";
import { close as closeFile, constants, openSync, writeFileSync } from "node:fs";
import { type Server, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { WORK_DIR } from "../back-end";
import { MOST_WORK_FILES, type ScriptLimits } from "../types";
import { NODE } from "./plan-run";
import { HAND_OVER_PORT } from "./proxy";
import { systemCallFilter } from "./system-call-filter";

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;
/** The script's user on the host, when that is not the server's. */
export const otherUser = isRoot ? NOBODY : undefined;

// In a user namespace root would still own the host's files, and be exempt from the limit on processes.
const USER_OPTIONS = isRoot
  ? ["SETUID", "SETGID", "SETPCAP"].flatMap((name) => ["--cap-add", `CAP_${name}`])
  : ["--unshare-user", "--uid", `${NOBODY}`, "--gid", `${NOBODY}`];
const DROP = "-setuid,-setgid,-setpcap";
const BECOME_NOBODY = isRoot
  ? `setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups --inh-caps=${DROP} --bounding-set=${DROP}`
  : "";

const [CONTROL, OPTIONS, FILTER, INFO, CHANNEL] = [3, 4, 5, 6, 7] as const;
const START_MS = 30_000;
const PAGE_BYTES = 4096;

const bash = (code: string) => ["/bin/bash", "--norc", "-c", code, "bash"];

/** Closes what the server left open for its children. It stays, since a first process would ignore the script's signals. */
const firstProcess = (network: boolean) => `
  for fd in /proc/self/fd/*; do
    fd=\${fd##*/}
    ((fd <= ${CONTROL} ${network ? `|| fd == ${CHANNEL}` : ""})) || exec {fd}>&-
  done
  ${BECOME_NOBODY} "$@"; exit`;

/**
 * The second process. It says when the sandbox stands, reads the variables and the command, and becomes the script. It makes real pipes,
 * which the server opens through /proc, since /dev/stdout cannot be opened on the sockets that Node gives a child.
 * Its limits only bound what a script can take between two looks at its usage.
 */
const launcher = (limits: ScriptLimits, network: boolean) => `
  ulimit -c 0 -n 1024 -u 2048 -d ${Math.ceil(limits.memoryBytes / 512) + 2 ** 20}
  ${network ? `NODE_CHANNEL_FD=${CHANNEL} ${NODE} -e '${HAND_OVER_PORT}' || exit` : ""}
  exec ${CHANNEL}>&- 4< <(:) 5> >(:) 6> >(:)
  echo >&${CONTROL}
  while IFS= read -r -d '' -u ${CONTROL} || exit; [[ $REPLY ]]; do export "$REPLY"; done
  mapfile -d '' -u ${CONTROL}
  exec "\${MAPFILE[@]}" ${CONTROL}>&- <&4- >&5- 2>&6-`;

export interface Launch {
  command: string[];
  variables: Record<string, string>;
}

export type Jail = Awaited<ReturnType<typeof openJail>>;

/** Builds a sandbox that waits for `start`. Its folders stay readable after its end, until `close`. */
export async function openJail(view: string[], limits: ScriptLimits, network: boolean) {
  const child = spawn(
    "bwrap",
    ["--args", `${OPTIONS}`, ...bash(firstProcess(network)), ...bash(launcher(limits, network))],
    {
      env: { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe", "pipe", "pipe", ...(network ? ["ipc" as const] : [])],
    },
  );
  const ended = new Promise<number | null>((resolve) => child.on("close", resolve));
  await once(child, "spawn");
  const channels = child.stdio as unknown as [null, null, Duplex, Duplex, Duplex, Duplex, Duplex];
  // A write fails only when bubblewrap has ended, which is reported below.
  for (const channel of channels) channel?.on("error", () => undefined);
  let complaint = "";
  channels[2].on("data", (chunk) => {
    complaint = (complaint + chunk).slice(0, 1000);
  });
  const timer = setTimeout(() => child.kill("SIGKILL"), START_MS);
  const held: number[] = [];
  const close = () => {
    // Not waited for: the last close frees the folder, which is slow.
    for (const fd of held.splice(0)) closeFile(fd);
  };

  try {
    // If the machine runs out of memory, the kernel ends scripts before the server.
    writeFileSync(`/proc/${child.pid}/oom_score_adj`, "1000");
    channels[FILTER].end(systemCallFilter());
    channels[OPTIONS].end(`${jailOptions(view, limits).join("\0")}\0`);
    const [info, handedOver] = await Promise.race([
      Promise.all([channels[INFO].toArray(), network && once(child, "message"), once(channels[CONTROL], "data")]),
      ended.then(() => Promise.reject(new Error(complaint.trim() || "bubblewrap ended without giving a reason."))),
    ]);
    const pid: number = JSON.parse(info.join(""))["child-pid"];
    const hold = (dir: string) => {
      held.push(openSync(`/proc/${pid}/root${dir}`, constants.O_DIRECTORY));
      return `/proc/self/fd/${held.at(-1)}`;
    };
    const dirs = { work: hold(WORK_DIR), temporary: [hold("/tmp"), hold("/dev/shm")], processes: hold("/proc") };
    const pipe = (number: number) => {
      const mode = constants.O_NONBLOCK | (number === 0 ? constants.O_WRONLY : constants.O_RDONLY);
      const fd = openSync(`${dirs.processes}/2/fd/${4 + number}`, mode);
      return new Socket({ fd, readable: number > 0, writable: number === 0 });
    };
    const [stdin, stdout, stderr] = [pipe(0), pipe(1), pipe(2)] as const;
    const isAlive = () => child.exitCode === null && child.signalCode === null;
    return {
      dirs,
      stdin,
      stdout,
      stderr,
      listener: handedOver ? (handedOver[1] as Server) : undefined,
      /** Once every process in it is gone. */
      ended,
      isAlive,
      start({ command, variables }: Launch) {
        const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
        channels[CONTROL].end(`${[...assignments, "", ...command].join("\0")}\0`);
      },
      kill() {
        if (!isAlive()) return;
        try {
          // The kernel ends the rest with it, and only then does bubblewrap return.
          process.kill(pid, "SIGKILL");
        } catch {
          child.kill("SIGKILL");
        }
      },
      close() {
        for (const stream of [stdin, stdout, stderr]) stream.destroy();
        close();
      },
    };
  } catch (error) {
    child.kill("SIGKILL");
    for (const channel of channels) channel?.destroy();
    close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function jailOptions(view: string[], { diskBytes }: ScriptLimits): string[] {
  // Every file is rounded up to whole pages.
  const size = `${diskBytes + (MOST_WORK_FILES + 1) * PAGE_BYTES}`;
  return [
    ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...["--cap-drop", "ALL", ...USER_OPTIONS, "--seccomp", `${FILTER}`, "--info-fd", `${INFO}`],
    ...["--as-pid-1", "--die-with-parent", "--new-session", "--hostname", "localhost"],
    ...["--clearenv", "--setenv", "PATH", "/usr/bin:/bin", "--proc", "/proc", "--dev", "/dev"],
    ...[WORK_DIR, "/tmp", "/dev/shm"].flatMap((dir) => ["--perms", "0777", "--size", size, "--tmpfs", dir]),
    ...view,
    ...["/proc", "/dev", "/"].flatMap((dir) => ["--remount-ro", dir]),
    ...["--chdir", WORK_DIR],
  ];
}
