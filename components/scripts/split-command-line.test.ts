import { expect, test } from "vitest";
import { argumentsIn, splitCommandLine } from "./split-command-line";

test.each([
  [`a  'b c' "d \\"e\\"" f\\ g '' --x="$HOME *"`, ["a", "b c", 'd "e"', "f g", "", "--x=$HOME *"]],
  ["a \\\n  b", ["a", "b"]],
  ["it's open", undefined],
])("%s is split as a shell would", (line, words) => {
  expect(splitCommandLine(line)).toEqual(words);
});

test("the interpreter and the script are left out of the arguments", () => {
  expect(argumentsIn(["python3", "./scripts/go.py", "1"], "scripts/go.py")).toEqual(["1"]);
  expect(argumentsIn(["--to", "km"], "scripts/go.py")).toEqual(["--to", "km"]);
});
