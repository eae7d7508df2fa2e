import { readdir, readFile, symlink, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { activates, calls } from "@/e2e/support/scripted-conversation";
import { startScriptedOpenAI } from "@/e2e/support/scripted-openai";
import { bundleCli, folderOf } from "@/e2e/support/test-cli";
import { ADMIN } from "@/e2e/support/test-environment";
import { startWorkspace } from "@/e2e/support/test-workspace";

const run = bundleCli();
const writes = (path, content) => calls("write_work_file", { path, content });

test("chat attaches files, lists those written, and saves them only where and when it may", async () => {
  const workspace = await startWorkspace();
  const replies = [];
  const model = await startScriptedOpenAI(() => replies.shift() ?? { text: "Done." });
  onTestFinished(model.close);
  await apply(workspace.api, { kind: "Repository", name: "desk" });
  await publish(workspace.api, "desk", { "notes/SKILL.md": skillText("notes") });
  await apply(
    workspace.api,
    { kind: "Model", name: "main", provider: "openai-compatible", baseUrl: model.url, model: "m" },
    { kind: "Agent", name: "clerk", steps: [{ name: "answer", model: "main", skills: [{ ref: "desk/notes" }] }] },
  );
  const home = await folderOf({ "größe.csv": "cups,3", "empty.txt": "", "big.bin": "", "elsewhere/kept": "" });
  const out = join(home, "out");
  const env = { SKILLYARD_URL: workspace.server.url, SKILLYARD_API_KEY: ADMIN.key };
  const chat = (script, ...args) => {
    replies.push(...script);
    return run(env, "chat", "clerk", "--draft", "-m", "Sum up", ...args);
  };
  const report = (text) => [activates("notes"), writes("sub/report.md", "early"), writes("sub/report.md", text)];
  const saved = () => readFile(join(out, "sub/report.md"), "utf8");

  await truncate(join(home, "big.bin"), 51 * 2 ** 20);
  for (const [name, cause] of Object.entries({ "big.bin": "50 MB", elsewhere: "not a file", none: "no file" })) {
    const refused = await chat([], "--file", join(home, name));
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
  expect(model.requests).toEqual([]);

  const first = await chat(
    [calls("read_work_file", { path: "größe.csv" }), ...report("3 cups"), writes(".git/config", "x")],
    ...["--file", join(home, "größe.csv"), "--file", join(home, "empty.txt"), "--out", out],
  );
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining("Wrote sub/report.md (6 bytes)") });
  expect(JSON.stringify(model.requests[0])).toContain("empty.txt");
  expect(JSON.stringify(model.requests[1])).toContain("cups,3");
  expect(await saved()).toBe("3 cups");
  expect(await readdir(out)).toEqual(["sub"]);
  expect(first.stderr).toContain("Left out: .git/config");

  await writeFile(join(out, "sub/report.md"), "my own");
  const kept = await chat(report("4 cups"), "--out", out);
  expect(kept).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(await saved()).toBe("my own");
  expect(await chat(report("4 cups"), "--out", out, "--force")).toMatchObject({ status: 0 });
  expect(await saved()).toBe("4 cups");

  await symlink(join(home, "elsewhere"), join(out, "link"));
  const linked = await chat([activates("notes"), writes("link/new.md", "x")], "--out", out, "--force");
  expect(linked).toMatchObject({ status: 1, stderr: expect.stringContaining("is a link") });
  expect(await readdir(join(home, "elsewhere"))).toEqual(["kept"]);
}, 90_000);
