const BASH_SOURCE = /(?<=(?<!\\)\$\{?)BASH_SOURCE\b(?:\[0\])?(?!\[)/g;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A file's text as just-bash must see it to run it as Bash would. It ignores shebangs, and sets BASH_SOURCE only in functions.
 * @param {string} path @param {string} text @param {boolean} [isShell] Whether it is known to be a shell script.
 */
export function asShellSource(path, text, isShell = false) {
  const interpreter = /^\uFEFF?#!.*?\b(python|node|tsx|(?:ba|da|z)?sh\b)/.exec(text)?.[1];
  if (!isShell && interpreter && !interpreter.endsWith("sh")) return `${interpreter} ${quoted(path)} "$@"`;
  if (!isShell && !interpreter && !/\.(ba)?sh$/.test(path)) return text;
  const source = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const variable = `__source_${Buffer.from(path).toString("hex")}`;
  const named = source.replace(BASH_SOURCE, variable);
  return named === source ? source : `${variable}=${quoted(path)}; ${named}`;
}
