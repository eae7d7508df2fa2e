import { expect, test } from "vitest";
import { workFolderProblem } from "./work-folder";

const file = (path, megabytes, hash = path) => ({ path, hash, size: megabytes * 2 ** 20 });

test("the folder takes no more than a script can be given, counting copies but not what is replaced or removed", () => {
  const transcript = [{ kind: "files", files: [file("a", 36), file("b", 36)], removed: [] }];
  expect(workFolderProblem(transcript, [file("c", 36, "a")])).toMatch(/at most 100 MB.* to 108 MB/);
  expect(workFolderProblem(transcript, [file("c", 28)])).toBeUndefined();
  expect(workFolderProblem(transcript, [file("b", 50, "new")])).toBeUndefined();
  expect(workFolderProblem(transcript, [file("c", 36)], ["a"])).toBeUndefined();
});
