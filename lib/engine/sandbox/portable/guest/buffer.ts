import { host } from "./host";

/** Bytes as the Latin-1 text in which they travel to the host. */
export function pack(bytes: Uint8Array): string {
  const parts = [];
  for (let at = 0; at < bytes.length; at += 8192) parts.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return parts.join("");
}

export function unpack(text: string): Bytes {
  const bytes = new Bytes(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function toBytes(data: string | ArrayLike<number> | ArrayBuffer, encoding = "utf8"): Bytes {
  return typeof data === "string" ? unpack(host("recode", data, encoding, "latin1")) : new Bytes(data as ArrayBuffer);
}

/** Node's Buffer. That of just-bash is no Uint8Array, so it cannot be indexed. */
export class Bytes extends Uint8Array {
  static alloc = (size: number, fill = 0) => new Bytes(size).fill(fill);
  static allocUnsafe = (size: number) => new Bytes(size);
  static isBuffer = (value: unknown) => value instanceof Bytes;
  static byteLength = (data: string, encoding?: string) => toBytes(data, encoding).length;
  static concat = (parts: Uint8Array[], length?: number) => unpack(parts.map(pack).join("").slice(0, length));

  override toString(encoding = "utf8", start?: number, end?: number): string {
    return host("recode", pack(this.subarray(start, end)), "latin1", encoding);
  }
  override slice(start?: number, end?: number) {
    return this.subarray(start, end);
  }
  override indexOf(value: number | string | Uint8Array, from = 0): number {
    return typeof value === "number" ? super.indexOf(value, from) : pack(this).indexOf(pack(toBytes(value)), from);
  }
  override includes(value: number | string | Uint8Array, from = 0): boolean {
    return this.indexOf(value, from) >= 0;
  }
  equals(other: Uint8Array) {
    return pack(this) === pack(other);
  }
  copy(target: Uint8Array, at = 0, start = 0, end = this.length) {
    const part = this.subarray(start, Math.min(end, start + target.length - at));
    target.set(part, at);
    return part.length;
  }
  write(text: string, ...rest: (number | string)[]) {
    const [at, length] = rest.filter((each) => typeof each === "number");
    return toBytes(
      text,
      rest.find((each) => typeof each === "string"),
    ).copy(this, at, 0, length);
  }
  toJSON() {
    return { type: "Buffer", data: [...this] };
  }
}
Object.defineProperty(Bytes, "from", { value: toBytes });

for (const type of ["Uint8", "Int8", "Uint16", "Int16", "Uint32", "Int32"] as const) {
  const size = Number(type.replace(/\D+/, "")) / 8;
  for (const order of size === 1 ? [""] : ["LE", "BE"]) {
    const name = type.replace("Uint", "UInt") + order;
    const view = (bytes: Bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    Object.assign(Bytes.prototype, {
      [`read${name}`](this: Bytes, at = 0) {
        return view(this)[`get${type}`](at, order === "LE");
      },
      [`write${name}`](this: Bytes, value: number, at = 0) {
        view(this)[`set${type}`](at, value, order === "LE");
        return at + size;
      },
    });
  }
}

export const encodingGlobals = {
  Buffer: Bytes,
  atob: (text: string) => host<string>("recode", text, "base64", "latin1"),
  btoa: (text: string) => host<string>("recode", text, "latin1", "base64"),
  TextEncoder: class {
    encode = (text = "") => new Uint8Array(toBytes(text));
  },
  TextDecoder: class {
    constructor(readonly encoding = "utf8") {}
    decode = (bytes: ArrayBuffer) => new Bytes(bytes).toString(this.encoding).replace(/^\uFEFF/, "");
  },
};
