import { loadParser, loadSucrase } from "./packages.mjs";

const { transform } = await loadSucrase();
const { parse } = await loadParser();

/** Sucrase's `IdentifierRole.Access`. */
const ACCESS = 0;
export const LOCALE_METHOD = /^(toLocale(Date|Time)?String|toLocale(Upper|Lower)Case|localeCompare)$/;
const BEFORE_STATEMENT = /(^|[\n;{)]|\bvoid)[ \t]*$/;

/**
 * An expression that runs the module, with its lines where they were. A syntax error is thrown only then.
 * @param {string} path @param {string} text @param {boolean} isMain Only the main module may await at its top level.
 */
export function toCommonJs(path, text, isMain) {
  const source = text.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  // A script with no extension may be either, and TypeScript is the wider language.
  const typed = !/\.[cm]?js$/.test(path);
  let code;
  try {
    /** @type {import("sucrase").Transform[]} */
    const transforms = typed ? ["typescript", "imports"] : ["imports"];
    code = transform(rewrite(localizeCalls(source, typed), typed), { transforms, disableESTransforms: true }).code;
    if (!/^\s*(import|export)\b(?!\s*\()/m.test(source)) code = code.replace(/^"use strict";/, "");
  } catch (error) {
    code = `throw new SyntaxError(${JSON.stringify(`${/** @type {Error} */ (error).message} in ${path}`)})`;
  }
  return `(${isMain ? "async " : ""}function () { ${code}\n}).call(exports)`;
}

/** @param {string} source */
export function guestToCommonJs(source) {
  return `(() => { ${transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true }).code}\n})()`;
}

/**
 * Names `import.meta`, and moves a module's own `require` out of the way. QuickJS says nothing of a rejected promise that
 * nobody handles, so calls such as a final `main()` are tracked, or their failure would look like success.
 * @param {string} source @param {boolean} typed
 */
function rewrite(source, typed) {
  const { tokens } = parse(source, false, typed, false);
  const words = tokens.map(({ start, end }) => source.slice(start, end));
  const ownRequire = /\b(const|let|var) require\b/.test(source);
  let result = "";
  let copied = 0;
  for (const [index, { start, end, identifierRole, scopeDepth }] of tokens.entries()) {
    const [word, next] = [words[index], words[index + 1]];
    const startsStatement = () =>
      scopeDepth <= 2 && BEFORE_STATEMENT.test(source.slice(Math.max(0, start - 40), start));
    let replacement;
    let until = end;
    if (word === "import" && next === "." && words[index + 2] === "meta") {
      [replacement, until] = ["__meta", tokens[index + 2]?.end ?? end];
    } else if (word === "require") replacement = ownRequire && words[index - 1] !== "." ? "__require" : undefined;
    else if (word === "(" && next === "async" && /^(;|\}|void|)$/.test(words[index - 1] ?? "") && startsStatement())
      replacement = " __track(";
    else if (word === "(" && next === "async" && source[start - 1] === "\n") replacement = "__track(";
    else if (identifierRole === ACCESS && next === "(" && word !== "async" && startsStatement())
      replacement = `__track(${word})`;
    if (replacement === undefined) continue;
    result += source.slice(copied, start) + replacement;
    copied = until;
  }
  return result + source.slice(copied);
}

/** Hands what stands before `.toLocaleString(` and its like to ../guest/locale.ts. @param {string} source @param {boolean} typed */
function localizeCalls(source, typed) {
  if (!/toLocale|localeCompare/.test(source)) return source;
  const { tokens } = parse(source, false, typed, false);
  const words = tokens.map(({ start, end }) => source.slice(start, end));
  const edits = tokens.flatMap(({ start, end, subscriptStartIndex: first }, index) => {
    const [dot, method = "", next] = words.slice(index, index + 3);
    const isCall = (dot === "." || dot === "?.") && LOCALE_METHOD.test(method) && (next === "(" || next === "?.");
    if (!isCall || first === null || words[index - 1] === "super") return [];
    const isOptional = tokens
      .slice(first, index + 1)
      .some((each, at) => each.subscriptStartIndex === first && words[first + at] === "?.");
    const from = tokens[first]?.start ?? 0;
    return [
      { from, to: from, text: " __localized(" },
      { from: start, to: end, text: `, "${method}")${isOptional ? "?." : "."}` },
    ];
  });
  let result = "";
  let copied = 0;
  for (const { from, to, text } of edits.sort((a, b) => a.from - b.from)) {
    result += source.slice(copied, from) + text;
    copied = to;
  }
  return result + source.slice(copied);
}
