// QuickJS ignores locales and its prototypes are frozen, so a script's calls of these methods are rewritten to come here.
import { host } from "./host";

/** Text that the default locale orders by its code points, case aside. */
const SIMPLE = /^[a-z\d ./-]*$/i;

function call(value: unknown, method: string, args: unknown[]): unknown {
  const own = Reflect.get(Object(value), method);
  const kind = value instanceof Date ? "date" : typeof value;
  if (typeof value === "string" && method === "localeCompare") return compare(value, String(args[0]), args.slice(1));
  if (Array.isArray(value) && own === Array.prototype.toLocaleString) {
    return value.map((item) => (item === null || item === undefined ? "" : call(item, method, args))).join();
  }
  if (!own || !/^(date|number|bigint|string)$/.test(kind)) return Reflect.apply(own, value, args);
  return host(
    "localize",
    kind,
    Object.is(value, -0) ? "-0" : String(kind === "date" ? Number(value) : value),
    method,
    args,
  );
}

function compare(a: string, b: string, settings: unknown[]): number {
  const [left, right] = [a.toLowerCase(), b.toLowerCase()];
  // A sort makes many calls, and one to the host is slow.
  if (a === b && settings.length === 0) return 0;
  if (settings.length === 0 && left !== right && SIMPLE.test(a + b)) return left < right ? -1 : 1;
  return host("collate", a, b, settings);
}

/** Stands in for `value` in `value.method(…)`. */
export function localized(value: unknown, method: string) {
  return value === null || value === undefined
    ? value
    : { [method]: (...args: unknown[]) => call(value, method, args) };
}
