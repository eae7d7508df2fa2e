// What Node's `util` offers for output and arguments.

const WIDTH = 72;

export function inspect(value: unknown, seen: unknown[] = []): string {
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"')}'`;
  if (typeof value === "function") return `[Function: ${value.name || "anonymous"}]`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null || value instanceof RegExp || value instanceof Error)
    return String(value);
  if (value instanceof Date) return value.toISOString();
  if (seen.includes(value)) return "[Circular]";
  const inner = (each: unknown) => inspect(each, [...seen, value]);
  const enclose = (open: string, items: string[], close: string) => {
    if (items.length === 0) return open + close;
    const line = items.join(", ");
    if (line.length <= WIDTH && !line.includes("\n")) return `${open} ${line} ${close}`;
    return `${open}\n  ${items.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
  };
  if (Array.isArray(value) || value instanceof Uint8Array) return enclose("[", Array.from(value, inner), "]");
  if (value instanceof Set) return enclose(`Set(${value.size}) {`, Array.from(value, inner), "}");
  if (value instanceof Map) {
    return enclose(
      `Map(${value.size}) {`,
      Array.from(value, ([key, each]) => `${inner(key)} => ${inner(each)}`),
      "}",
    );
  }
  const name = (key: string) => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : inner(key));
  return enclose(
    "{",
    Object.entries(value).map(([key, each]) => `${name(key)}: ${inner(each)}`),
    "}",
  );
}

const plain = (value: unknown) => (typeof value === "string" ? value : inspect(value));

export function format(...values: unknown[]): string {
  if (typeof values[0] !== "string" || values.length === 1) return values.map(plain).join(" ");
  const head = (values.shift() as string).replace(/%[sdifjoO%]/g, (mark) => {
    if (mark === "%%") return "%";
    if (values.length === 0) return mark;
    const value = values.shift();
    if (mark === "%j") return JSON.stringify(value);
    if (mark === "%i") return String(Math.trunc(Number(value)));
    return mark === "%d" || mark === "%f" ? String(Number(value)) : plain(value);
  });
  return [head, ...values.map(plain)].join(" ");
}

type Option = { type: "string" | "boolean"; short?: string; multiple?: boolean; default?: unknown };
type ParseConfig = { args?: string[]; options?: Record<string, Option>; strict?: boolean; allowPositionals?: boolean };

export function parseArgs({
  args = process.argv.slice(2),
  options = {},
  strict = true,
  allowPositionals = !strict,
}: ParseConfig = {}) {
  const values: Record<string, unknown> = {};
  const positionals: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, long, inline, short, tail] = /^--([^=]+)(?:=(.*))?$|^-([^-])(.+)?$/s.exec(arg) ?? [];
    const name = long ?? (short && (Object.keys(options).find((key) => options[key]?.short === short) ?? short));
    if (!name) {
      positionals.push(...(arg === "--" ? rest.splice(0) : [arg]));
      continue;
    }
    const option = options[name];
    if (!option && strict) throw new TypeError(`Unknown option '${arg}'`);
    if (option?.type !== "string" && tail) rest.unshift(`-${tail}`);
    const value = option?.type === "string" ? (inline ?? tail ?? rest.shift()) : (inline ?? true);
    if (value === undefined) throw new TypeError(`Option '${arg} <value>' argument missing`);
    values[name] = option?.multiple ? [...((values[name] as unknown[]) ?? []), value] : value;
  }
  if (!allowPositionals && positionals.length > 0) throw new TypeError(`Unexpected argument '${positionals[0]}'`);
  for (const [name, option] of Object.entries(options)) if ("default" in option) values[name] ??= option.default;
  return { values, positionals };
}
