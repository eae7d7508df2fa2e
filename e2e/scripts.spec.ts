import { readFile } from "node:fs/promises";
import { apply, publish, skillText } from "./support/api-helpers";
import { addPerson } from "./support/people";
import { agentWith, calls, onBothBackEnds, SCRIPT_WAIT, stdoutOf, test } from "./support/script-test";
import { button, conversation, lastCall, send } from "./support/studio-steps";
import { expect, signIn } from "./support/studio-test";

const CHART = `
import csv, struct, sys, zlib
cups = [int(row["cups"]) for row in csv.DictReader(open(sys.argv[1]))]
open("total.txt", "w").write(f"{sum(cups)} cups\\n")
def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
rows = b"".join((b"\\0" + bytes(90 if x < count * 20 else 255 for x in range(120))) * 20 for count in cups)
header = struct.pack(">IIBBBBB", 120, 20 * len(cups), 8, 0, 0, 0, 0)
open("chart.png", "wb").write(b"\\x89PNG\\r\\n\\x1a\\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
print("charted")
print("few rows", file=sys.stderr)
`;

const fileOf = (name, text = name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const list = (page, name) => page.getByRole("list", { name, exact: true });
const reply = (page) => page.getByRole("article", { name: "Reply" }).last();
const uploaded = (page) => expect(page.getByRole("progressbar", { name: /^Uploading/ })).toHaveCount(0);

async function attach(page, ...files) {
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Attach files").click();
  await (await choosing).setFiles(files);
}

/** Drops or pastes files on the message box. A number stands for that many bytes. */
function give(page, how, files) {
  return page.getByRole("textbox", { name: "Message" }).evaluate(
    (box, { how, files }) => {
      const data = new DataTransfer();
      for (const [name, content] of files) {
        data.items.add(new File([typeof content === "number" ? new Uint8Array(content) : content], name));
      }
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      box.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    { how, files },
  );
}

async function download(page, within, name) {
  const starting = page.waitForEvent("download");
  await button(within, `Download ${name}`).click();
  const saved = await starting;
  expect(saved.suggestedFilename()).toBe(name);
  return readFile(await saved.path());
}

async function createClerk(api) {
  await publish(api, "tools", {
    "charts/SKILL.md": skillText("charts"),
    "charts/scripts/chart.py": CHART,
    "charts/scripts/needy.py": "import no_such_package",
  });
  await apply(api, agentWith("tools/charts"));
}

onBothBackEnds(() => {
  test("26.2 miles comes back as 42.1647 km, from the script's real output", async ({ page, api, model }) => {
    await api.sample.install();
    await apply(api, agentWith("sample/unit-converter"));
    const skill = "unit-converter";
    model.replies.push(
      calls("activate_skill", { name: skill }),
      (body) => calls("read_skill_resource", { skill, path: /"(references\/.*?)"/.exec(body)[1] }),
      (table) => {
        const args = ["--value", "26.2", "--factor", /^\| miles \| kilo.* ([\d.]+) \|/m.exec(table)[1]];
        return calls("run_skill_script", { skill, path: "scripts/convert.py", args });
      },
      (result) => ({ text: `26.2 miles is ${stdoutOf(result) ?? result} km.` }),
    );
    await page.goto("/playground?agent=clerk");
    await send(page, "Convert 26.2 miles to km.");
    await expect(reply(page)).toHaveText("26.2 miles is 42.1647 km.", SCRIPT_WAIT);

    const sent = model.requests.map((request) => JSON.stringify(request));
    expect(sent[0]).toContain("Converts a length");
    expect(sent[0]).not.toMatch(/convert\.py|run_skill_script/);
    expect(sent.map((request) => request.includes("42.1647"))).toEqual([false, false, false, true]);
    const call = lastCall(page, "run_skill_script");
    await expect(call).toContainText(/scripts\/convert.py --value 26.2 --factor 1.60934.*Exit code 0/);
  });

  test("an attached CSV goes through a script, whose files are previewed and downloaded", async ({
    page,
    api,
    model,
  }) => {
    await createClerk(api);
    model.replies.push(
      calls("activate_skill", { name: "charts" }),
      calls("run_skill_script", { skill: "charts", path: "scripts/chart.py", args: ["my sales.csv"] }),
    );
    await page.goto("/playground?agent=clerk");
    await attach(page, fileOf("my sales.csv", "day,cups\nMon,3\nTue,5\n"));
    await uploaded(page);
    await send(page, "Chart this");
    await expect(reply(page)).toHaveText("Done.", SCRIPT_WAIT);

    await page.reload();
    const written = list(page, "Written files");
    await expect(list(page, "Attached files")).toContainText("Tue,5");
    await expect(written).toContainText("8 cups");
    await expect(written.getByRole("img", { name: "chart.png" })).toHaveJSProperty("naturalWidth", 120);
    expect(String(await download(page, written, "total.txt"))).toBe("8 cups\n");
    expect(String(await download(page, written, "chart.png"))).toMatch(/^.PNG/);
    await expect(list(page, "Files now").getByRole("listitem")).toHaveText([/chart.png/, /my sales/, /total.txt/]);

    const call = lastCall(page, "run_skill_script");
    await call.getByRole("button", { name: "scripts/chart.py 'my sales.csv'" }).click();
    await expect(call.getByRole("region", { name: "stdout" })).toHaveText("stdoutcharted");
    await expect(call.getByRole("region", { name: "stderr" })).toHaveText("stderrfew rows");

    model.replies.push(calls("run_skill_script", { skill: "charts", path: "scripts/needy.py" }));
    await send(page, "And the other");
    await expect(call).toContainText(/Exit code 1.*no_such_package/, SCRIPT_WAIT);
    await expect(call.getByRole("button", { name: "needy.py" })).toHaveAttribute("aria-expanded", "false");
  });
});

test("with Rehearsal, the sample's script runs from the tool form of the docked playground", async ({ page, api }) => {
  await api.sample.install();
  await page.goto("/agents/support");
  await button(page, "Convert 26.2 miles to km.").click();
  await expect(reply(page)).toContainText(/1\.60934.*scripts\/convert.py.*tool form/s);
  await button(page.getByRole("group", { name: "Tools now available" }), "run_skill_script").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("combobox", { name: "Script" })).toHaveValue("scripts/convert.py");
  await dialog.getByRole("textbox", { name: "Arguments" }).fill('--value "26.2');
  await button(dialog, "Call tool").click();
  await expect(dialog).toContainText("never closed");
  await dialog.getByRole("textbox", { name: "Arguments" }).fill('--value "26.2" --factor 1.60934');
  await button(dialog, "Call tool").click();
  await expect(reply(page)).toContainText(/The script printed:\s*42.1647/, SCRIPT_WAIT);

  await give(page, "drop", [["notes.txt", "x"]]);
  await expect(list(page, "Files to send")).toContainText("notes.txt");
  await uploaded(page);
  await send(page, "Here are my notes");
  await expect(reply(page)).toContainText("now holds notes.txt");
});

test("a runner loses no file to a failure, and pages and SVG never run", async ({ page, api, model }) => {
  await createClerk(api);
  await api.agents.release({ name: "clerk" });
  await page.context().clearCookies();
  await signIn(page, await addPerson(api, "runner@example.com"));
  await page.goto("/chat?agent=clerk");
  const unsent = list(page, "Files to send").getByRole("listitem");
  const failOnce = (url) => page.route(url, (route) => route.abort(), { times: 1 });

  await give(page, "drop", [["huge.bin", 51 * 2 ** 20]]);
  await expect(page.getByText("huge.bin is 51 MB, over the limit of 50 MB.")).toBeVisible();
  await attach(page, ...Array.from({ length: 21 }, (_, n) => fileOf(`${n}.txt`)));
  await expect(page.getByText("at most 20 files")).toBeVisible();
  await failOnce("**/clerk/files");
  await give(page, "paste", [["note.txt", "same"]]);
  await button(page, "Try note.txt again").click();
  await give(page, "paste", [
    ["note.txt", "same"],
    ["wrong.txt", "x"],
    ["empty.txt", ""],
  ]);
  await button(page, "Remove wrong.txt").click();
  await uploaded(page);

  await failOnce("**/clerk/runs");
  await page.getByRole("textbox", { name: "Message" }).fill("Make a page");
  await button(page, "Send").click();
  await expect(page.getByText("The message was not sent")).toBeVisible();
  await page.reload();
  await expect(unsent).toHaveText([/note.txt/, /note-2.txt/, /empty.txt/]);

  const script = '<script>throw new Error("It ran.")</script>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${script}<circle r="30"/></svg>`;
  model.replies.push(
    calls("activate_skill", { name: "charts" }),
    calls("write_work_file", { path: "page.html", content: script }),
    calls("write_work_file", { path: "dot.svg", content: svg }),
  );
  await button(page, "Send").click();
  await expect(reply(page)).toHaveText("Done.");
  await expect(unsent).toHaveCount(0);
  await expect(conversation(page).getByRole("img", { name: "dot.svg" })).toHaveJSProperty("naturalWidth", 40);
  expect(String(await download(page, list(page, "Files now"), "note-2.txt"))).toBe("same");

  await page.goto(`/runs/${(await api.runs.list({})).items[0].id}`);
  await button(page, "Preview page.html").click();
  await expect(page.getByRole("dialog")).toContainText(script);
});

test("both sides of a comparison get the files, and many stay tidy", async ({ page, api, model }) => {
  await createClerk(api);
  await apply(api, { kind: "Model", name: "other", provider: "rehearsal" });
  await page.goto("/playground/compare?agent=clerk&a=scripted&b=other");
  await attach(page, ...Array.from({ length: 9 }, (_, n) => fileOf(`part-${n}.txt`)));
  await uploaded(page);
  await send(page, "Compare these");
  const [a, b] = ["Side A", "Side B"].map((name) => page.getByRole("region", { name }));
  await expect(reply(a)).toHaveText("Done.");
  expect(JSON.stringify(model.requests)).toContain("part-8.txt");
  await expect(reply(b)).toContainText("part-8.txt");
  await expect(list(a, "Attached files").getByRole("listitem")).toHaveCount(4);
  await button(a, "Show all 9 files").click();
  await expect(list(a, "Attached files").getByRole("listitem")).toHaveCount(9);
});

test("passages of a knowledge source show where they are from", async ({ page, api, model }) => {
  await api.knowledge.create({ name: "handbook", description: "" });
  const body = new File(["# Descaling\n\nDescale the kettle monthly."], "care.md");
  await api.knowledge.upload({ params: { name: "handbook" }, body });
  await publish(api, "tools", { "care/SKILL.md": skillText("care") });
  await apply(api, agentWith("tools/care", { knowledge: { handbook: "handbook" } }));
  model.replies.push(
    calls("activate_skill", { name: "care" }),
    calls("search_knowledge", { skill: "care", source: "handbook", query: "kettle" }),
  );
  await page.goto("/playground?agent=clerk");
  await send(page, "How often?");
  const call = lastCall(page, "search_knowledge");
  await expect(call).toContainText("From care.md · Descaling");
  await call.getByRole("button").click();
  await expect(list(call, "Passages")).toContainText(/care.md · Descaling.*Descale the kettle monthly/s);
});
