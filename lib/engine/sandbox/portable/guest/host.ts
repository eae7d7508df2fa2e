// The files of this folder run inside the sandbox. They fill the gaps in the Node API that just-bash gives to QuickJS.
import type { hostCalls } from "../child/javascript-host.mjs";

type Calls = keyof ReturnType<typeof hostCalls> | "report";
type Answer = { value?: unknown; error?: string };

const tools: Record<Calls, (args: unknown[]) => Answer> = Reflect.get(globalThis, "tools");

/** just-bash's own modules. */
export const provided: (name: string) => Record<string, unknown> = Reflect.get(globalThis, "require");

export function host<Value = void>(name: Calls, ...args: unknown[]): Value {
  const { value, error } = tools[name](args);
  if (error === undefined) return value as Value;
  throw Object.assign(new Error(error), { code: /^E[A-Z]+(?=:)/.exec(error)?.[0] });
}
