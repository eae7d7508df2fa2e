// just-bash calculates with floating-point numbers, and with 32 bits for `<<` and its like. It has no hook there, so its text is patched.

export const TOO_LARGE = "The portable sandbox's shell cannot calculate with numbers as large as 2^53. Use python3.";

/** Whether any calculation was refused, which fails the run even where the script goes on. */
export const arithmetic = { refused: false };

/** @type {Record<string, (a: bigint, b: bigint) => bigint>} */
const BITWISE = {
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

/** @param {number} a @param {number} b @param {string} operator */
export function bitwise(a, b, operator) {
  const apply = BITWISE[operator];
  return apply && Number(BigInt.asIntN(64, apply(BigInt(a), BigInt(b))));
}

/** Larger literals arrive as the largest safe integer. @param {number} value @param {ErrorConstructor} ArithmeticError */
export function exact(value, ArithmeticError) {
  if (!(Math.abs(value) >= Number.MAX_SAFE_INTEGER)) return value;
  arithmetic.refused = true;
  throw new ArithmeticError("number too large");
}

/** The minified names are those of the version that package.json pins. @type {[string, string][]} */
const PATCHES = [
  ["function lp(e,t,n){", "function lp(e,t,n){return __bitwise(e,t,n)??__binary(e,t,n)}function __binary(e,t,n){"],
  ["function uu(e,t,n){", 'function uu(e,t,n){if(n!=="=")return __exact(lp(__exact(e,le),t,n.slice(0,-1)),le);'],
  ['case"~":return~e;', 'case"~":return-e-1;'],
  [
    "async function jn(e,t,n,r){",
    "async function jn(...a){return __exact(await __evaluate(...a),le)}async function __evaluate(e,t,n,r){",
  ],
];

/** @param {string} source Of just-bash's main module. */
export function withExactArithmetic(source) {
  const patched = PATCHES.reduce((text, [found, replacement]) => {
    if (!text.includes(found)) throw new Error(`This version of just-bash has no "${found}" to patch.`);
    return text.replace(found, replacement);
  }, source);
  return `import { bitwise as __bitwise, exact as __exact } from ${JSON.stringify(import.meta.url)};${patched}`;
}
