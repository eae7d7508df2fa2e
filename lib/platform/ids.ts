import { customAlphabet } from "nanoid";

type IdPrefix =
  | "usr"
  | "sgn"
  | "key"
  | "tem"
  | "rep"
  | "skl"
  | "drf"
  | "req"
  | "src"
  | "int"
  | "cfg"
  | "mdl"
  | "agt"
  | "cnv"
  | "run"
  | "tst"
  | "cas"
  | "fil"
  | "sgr"
  | "kns"
  | "doc"
  | "srv";

const randomPart = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 20);

export function newId(prefix: IdPrefix): string {
  return `${prefix}_${randomPart()}`;
}
