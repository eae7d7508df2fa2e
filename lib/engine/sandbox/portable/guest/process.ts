import { type Bytes, pack, toBytes, unpack } from "./buffer";
import { later, soon } from "./events";
import { readFile, writeFile } from "./fs";
import { host, provided } from "./host";

export type Start = { argv: string[]; cwd: string; env: Record<string, string>; main: string };
type RunOptions = {
  cwd?: string;
  env?: object;
  input?: string;
  encoding?: string;
  stdio?: string | string[];
  shell?: boolean;
};

const Emitter = provided("events").EventEmitter as typeof import("node:events");
const paths = provided("path") as unknown as typeof import("node:path");

/** Gives its parts as events, or to `for await`. */
class Source<Part> extends Emitter {
  constructor(
    private readonly parts: (encoding?: string) => Part[],
    private readonly event: string,
  ) {
    super();
  }
  private encoding?: string;
  private flowing = false;
  override on(event: string, listener: (...args: unknown[]) => void) {
    if (!this.flowing) later(() => this.flow());
    this.flowing = true;
    return super.on(event, listener);
  }
  private flow() {
    for (const part of this.parts(this.encoding)) this.emit(this.event, part);
    this.emit("end");
    this.emit("close");
  }
  async *[Symbol.asyncIterator]() {
    yield* this.parts(this.encoding);
  }
  setEncoding(encoding: string) {
    this.encoding = encoding;
    return this;
  }
  resume() {}
  pause() {}
  close() {}
}

export const createReadStream = (path: string | number) =>
  Object.assign(new Source((encoding) => [readFile(path, encoding)].filter(({ length }) => length > 0), "data"), {
    fd: path,
  });

export const readline = {
  createInterface({ input }: { input: { fd: string | number } }) {
    const lines = (readFile(input.fd, "utf8") as string).split(/\r?\n/);
    if (lines.at(-1) === "") lines.pop();
    const question = (prompt: string, answer: (line: string) => void) => {
      writeFile(1, prompt);
      if (lines.length > 0) soon(() => answer(lines.shift() ?? ""));
    };
    return Object.assign(new Source(() => lines, "line"), { question });
  },
};

const sink = (fd: number) =>
  Object.assign(new Emitter(), {
    fd,
    write(data: string | Uint8Array, ...rest: unknown[]) {
      writeFile(
        fd,
        data,
        rest.find((each) => typeof each === "string"),
      );
      for (const each of rest) if (typeof each === "function") soon(each as () => void);
      return true;
    },
  });

export function completeProcess({ argv, cwd, env }: Start) {
  let folder = cwd;
  let exitCode: number | undefined;
  const began = host<number>("now");
  const now = () => host<number>("now") - began;
  Object.assign(globalThis, { performance: { now } });
  Object.defineProperty(process, "exitCode", {
    get: () => exitCode,
    set(code) {
      exitCode = code;
      host("report", { exitCode: Number(code ?? 0) });
    },
  });
  Object.assign(process, {
    argv,
    env,
    pid: 1,
    execPath: argv[0],
    execArgv: [],
    stdin: createReadStream(0),
    stdout: sink(1),
    stderr: sink(2),
    cwd: () => folder,
    chdir(path: string) {
      folder = host("fs", "realpath", paths.resolve(path));
    },
    exit(code = exitCode) {
      host("report", { exitCode: Number(code ?? 0), exited: true });
      throw new Error("The script has ended.");
    },
    nextTick: soon,
    uptime: () => now() / 1000,
    on: () => process,
    once: () => process,
  });
}

function run(source: string, args: string[], options: RunOptions = {}) {
  const { cwd = ".", env = process.env, input = "", encoding = "buffer", stdio } = options;
  const done = host<{ status: number; stdout: string; stderr: string }>(
    "shell",
    source,
    args,
    paths.resolve(cwd),
    env,
    pack(toBytes(input)),
  );
  const [stdout, stderr] = [done.stdout, done.stderr].map((packed, index): Bytes | string => {
    const bytes = unpack(packed);
    if ((Array.isArray(stdio) ? stdio[index + 1] : stdio) === "inherit") writeFile(index + 1, bytes);
    return encoding === "buffer" ? bytes : bytes.toString(encoding);
  });
  return { status: done.status, signal: null, stdout, stderr };
}

function spawnSync(file: string, args: string[] | RunOptions = [], options?: RunOptions): ReturnType<typeof run> {
  if (!Array.isArray(args)) return spawnSync(file, [], args);
  return options?.shell ? run([file, ...args].join(" "), [], options) : run('"$@"', [file, ...args], options);
}

function checked(command: string, done: ReturnType<typeof run>) {
  if (done.status === 0) return done.stdout;
  throw Object.assign(new Error(`Command failed: ${command}\n${done.stderr}`), done);
}

export const childProcess = {
  spawnSync,
  execSync: (command: string, options?: RunOptions) => checked(command, run(command, [], options)),
  execFileSync: (file: string, args?: string[], options?: RunOptions) => checked(file, spawnSync(file, args, options)),
};
