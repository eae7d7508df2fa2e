// QuickJS has promises, but no timers and no event loop.
import { host } from "./host";

type Timer = { at: number; every?: number; run(): void; kept: boolean; ref(): Timer; unref(): Timer };

/** A timer must not overtake promises that are ready, and there is no way to ask whether any are. */
const TURNS_BEFORE_A_TIMER = 2000;

const timers = new Set<Timer>();
let looping = false;
let describe: (error: unknown) => string = String;

export const describeErrorsWith = (describer: typeof describe) => {
  describe = describer;
};

export function fail(error: unknown) {
  timers.clear();
  host("write", "/dev/stderr", `${describe(error)}\n`, "utf8");
  // With no memory left for an error, QuickJS throws null.
  host("report", { exitCode: 1, exited: true, outOfMemory: error === null || /out of memory/.test(String(error)) });
}

async function loop() {
  looping = true;
  for (;;) {
    for (let turn = 0; turn < TURNS_BEFORE_A_TIMER; turn++) await undefined;
    const waiting = [...timers];
    if (!waiting.some(({ kept }) => kept)) break;
    const next = waiting.reduce((first, timer) => (timer.at < first.at ? timer : first));
    const wait = next.at - host<number>("now");
    if (wait > 0) host("sleep", wait);
    if (next.every === undefined) timers.delete(next);
    else next.at = host<number>("now") + next.every;
    next.run();
  }
  looping = false;
}

const schedule =
  (repeats: boolean) =>
  (callback: (...args: unknown[]) => unknown, delay = 0, ...args: unknown[]) => {
    const timer: Timer = {
      at: host<number>("now") + delay,
      every: repeats ? delay : undefined,
      run: () => track(callback)(...args),
      kept: true,
      ref: () => Object.assign(timer, { kept: true }),
      unref: () => Object.assign(timer, { kept: false }),
    };
    timers.add(timer);
    if (!looping) loop().catch(fail);
    return timer;
  };

export const later = schedule(false);
const clear = (timer: Timer) => void timers.delete(timer);
export const soon = (callback: (...args: unknown[]) => void, ...args: unknown[]) =>
  void Promise.resolve()
    .then(() => callback(...args))
    .catch(fail);

export const timerGlobals = {
  setTimeout: later,
  setInterval: schedule(true),
  setImmediate: (callback: () => void, ...args: unknown[]) => later(callback, 0, ...args),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
  queueMicrotask: soon,
};

/** A promise that fails the script when it is rejected and nobody has asked for its outcome. */
function watched(source: Promise<unknown>): Promise<unknown> {
  let handled = false;
  source.catch((error) => later(() => handled || fail(error)));
  const then = (...handlers: []) => {
    handled = true;
    return watched(source.then(...handlers));
  };
  // biome-ignore lint/suspicious/noThenProperty: it stands in for a promise
  return Object.create(Promise.prototype, { then: { value: then } });
}

export const track =
  (callee: (...args: unknown[]) => unknown) =>
  (...args: unknown[]) => {
    const result = callee(...args);
    return result instanceof Promise ? watched(result) : result;
  };
