import { readlinkSync } from "node:fs";
import { describeError } from "../../describe-error";
import { skillOfTexts } from "../skill-of-texts";
import { DEFAULT_SCRIPT_LIMITS } from "../types";
import { createNativeBackEnd, type NativeBackEnd } from "./native-back-end";
import { ARCHITECTURES } from "./system-call-filter";

// Node, because it is the interpreter that is sure to be there and the most likely to lie somewhere odd.
const PROBE = String.raw`
  const fs = require("node:fs");
  const [hostFolder, hostNetwork] = process.argv.slice(2);
  const status = fs.readFileSync("/proc/self/status", "utf8");
  const holds = {
    files: !fs.existsSync(hostFolder),
    network: fs.readlinkSync("/proc/self/ns/net") !== hostNetwork,
    privileges: process.getuid() !== 0 && /^CapPrm:\s+0+$/m.test(status) && /^Seccomp:\s+2$/m.test(status),
  };
  const broken = Object.keys(holds).filter((name) => !holds[name]);
  if (broken.length > 0) console.error("It does not keep back the host's " + broken.join(" and "));
  else fs.writeFileSync("passed", "");`;

const HOW_TO_ALLOW =
  "It needs bubblewrap 0.7 or later, and the right to make namespaces, which Docker and some systems withhold by default.";

/** The native back end if a script runs in it and is contained. Otherwise why not, and what would help. */
export async function tryNativeBackEnd(cacheDir: string, privateDirs?: string[]): Promise<NativeBackEnd | string> {
  if (process.platform !== "linux" || !ARCHITECTURES.includes(process.arch)) {
    return "The native sandbox needs Linux on x64 or arm64, with bubblewrap installed.";
  }
  try {
    const backEnd = await createNativeBackEnd(cacheDir, privateDirs);
    const job = {
      skill: skillOfTexts("self-test", { "probe.cjs": PROBE }),
      path: "probe.cjs",
      args: ["/etc/passwd", readlinkSync("/proc/self/ns/net")],
      work: new Map(),
      limits: DEFAULT_SCRIPT_LIMITS,
      signal: new AbortController().signal,
    };
    const { work, stderr, problems } = await backEnd.run(job, "javascript");
    if (!work.has("passed")) throw new Error([...problems, stderr.slice(0, 300)].join(" "));
    return backEnd;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    return code === "ENOENT" && syscall === "spawn bwrap"
      ? "The native sandbox needs bubblewrap. Install it (on Debian or Ubuntu: apt install bubblewrap), then restart."
      : `The native sandbox failed its self-test: ${describeError(error).replace(/\.$/, "")}. ${HOW_TO_ALLOW}`;
  }
}
