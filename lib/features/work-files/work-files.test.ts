import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { calls } from "@/e2e/support/scripted-conversation";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const upload = (api, name, content) =>
  api.runs.upload({ params: { name: "helpdesk" }, body: new File([content], name) });
const outputs = (events) => events.flatMap(({ type, output }) => (type === "tool.result" ? output : []));
const write = (path, content = "x") => ({ name: "write_work_file", input: { path, content } });
const read = (path) => calls("read_work_file", { path });

test("an attached file is read, a written one is downloaded, and neither reaches another conversation", async () => {
  const replies = [
    read("Übersicht 1.csv"),
    { toolCalls: [write("/work/out/report.md", "# Total: 3")] },
    { text: "Done." },
  ];
  const workspace = await startHelpdesk([...replies, read("out/report.md"), { text: "Done." }, read("out/report.md")]);
  const { api, chat, model } = workspace;
  const { id } = await upload(api, "Übersicht 1.csv", "\uFEFFa,b\r\n1,2\r\n");
  const events = await chat("/refunds Add these", { files: [id] });
  const [{ runId, conversationId }] = events;
  expect(JSON.stringify(model.requests[0])).toMatch(/attached_files.*Übersicht 1.csv/);
  expect(outputs(events)[0]).toContain(">\na,b\r\n1,2");
  const [{ hash, path }] = events.find(({ type }) => type === "files.written").files;
  expect(path).toBe("out/report.md");
  expect(await (await api.runs.downloadFile({ id: runId, hash })).text()).toBe("# Total: 3");

  await workspace.restart();
  const later = await chat("Again", { conversationId });
  expect(outputs(later)[0]).toContain("# Total: 3");
  await expect(api.runs.readFile({ id: later[0].runId, hash })).rejects.toThrow("no such file");
  expect(outputs(await chat("Edited", { rerunOf: runId }))[0]).toContain(
    'no file "out/report.md". It holds: Übersicht 1.csv.',
  );
});

test("a path that leaves the folder, or clashes with it, is refused", async () => {
  const paths = ["../x", "/etc/x", "..\\x", "", "a\0b", "x".repeat(256), "a", "a/b"];
  const { chat } = await startHelpdesk([{ toolCalls: paths.map((path) => write(path)) }]);
  const events = await chat("/refunds Go");
  expect(events.flatMap(({ files = [] }) => files.map(({ path }) => path))).toEqual(["a"]);
  expect(outputs(events).at(-1)).toContain('"a" cannot be both a file and a folder');
});

test("an upload is its owner's alone, and bad ones are refused with the cause", async () => {
  const { api, chat, serviceAccount } = await startHelpdesk();
  const tester = await serviceAccount("tester");
  await apply(api, { ...helpdeskAgent(), grants: [{ to: "everyone", role: "tester" }] });
  const files = [(await upload(api, "a.txt", "1")).id, (await upload(api, "a.txt", "2")).id];
  await expect(chat("Hi", { files: [files[0]] }, tester)).rejects.toThrow("There is no uploaded file");
  await expect(chat("Hi", { files })).rejects.toThrow('Two attached files are named "a.txt"');
  await expect(upload(api, "../a.txt", "1")).rejects.toThrow("is not a file in the work folder");
  await expect(upload(api, "big.bin", new Uint8Array(51 * 2 ** 20))).rejects.toThrow("50 MB");
  expect(await upload(api, "empty.txt", "")).toMatchObject({ size: 0 });
});
