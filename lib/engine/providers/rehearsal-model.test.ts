import { expect, test } from "vitest";
import { makeSkill, makeStep, makeTool, newConversation } from "@/e2e/support/scripted-conversation";
import { topicMeaning } from "@/e2e/support/topic-embedder";
import { rehearsalModel } from "./rehearsal-model";

const returns = makeSkill("returns", {
  description: "Take back a damaged or unwanted parcel and repay the buyer. Use when a buyer wants money back.",
  body: "# Returns\n\nA damaged parcel is repaid in full.\n\n## Costly goods\n\nFor jewellery, read `references/costly.md`.\n\n## Tone\n\nStay calm.",
  texts: {
    "references/costly.md": "Jewellery needs a second check.\n\nFurniture is collected.",
    "references/zones.md": "Zones",
  },
  tools: [makeTool("shop.find_order")],
});
const changelog = makeSkill("changelog", { description: "Write a changelog from merged pull requests." });
const voice = makeSkill("voice", {
  preload: true,
  description: "House style.",
  body: "Write dates with the month in words.",
});
const filler = (count) =>
  Array.from({ length: count }, (_, n) =>
    makeSkill(`filler-${n}`, { description: `Use when a team wants to plan topic${n} in detail.` }),
  );

test.each([
  [1, [returns]],
  [3, [returns, changelog, voice]],
  [600, [returns, ...filler(599)]],
])("with %i skills, only a clear match is activated", async (_, skills) => {
  const step = makeStep({ skills });
  const chat = newConversation();
  const activated = () => chat.of("skill.activated").filter((event) => event.by === "model");
  for (const message of ["hello", "What is the capital of France?", "Is my back pain caused by running uphill?"]) {
    expect((await chat.send(step, message)).text).toMatch(/No skill/);
    expect(activated()).toEqual([]);
  }
  const { text } = await chat.send(step, "A damaged parcel of jewellery arrived and the buyer wants money back");
  expect(activated()).toMatchObject([{ skill: "returns" }]);
  expect(chat.of("tool.called").map((event) => event.input)).toEqual([
    { name: "returns" },
    { skill: "returns", path: "references/costly.md" },
  ]);
  expect(text).toContain("> A damaged parcel is repaid in full.");
  expect(text).toContain("> Jewellery needs a second check.");
  expect(text).not.toMatch(/Stay calm|Furniture/);
  expect(text).toMatch(/`shop.find_order`.*tool form/);
  expect(chat.of("text.delta").length).toBeGreaterThan(1);
});

test("it names the nearest skill, and quotes preloaded and active ones", async () => {
  const step = makeStep({ skills: [returns, changelog, voice] });
  const chat = newConversation();
  const reply = async (message) => (await chat.send(step, message)).text;
  expect(await reply("Where does a parcel go after the depot scan?")).toContain("The nearest is `returns`");
  expect(await reply("How should dates look?")).toContain("> Write dates with the month in words.");
  expect(await reply("/changelog")).toContain("> BODY OF changelog");
  await reply("/returns jewellery");
  expect(await reply("Is furniture collected?")).toContain("> Furniture is collected.");
  expect(chat.of("tool.called")).toEqual([]);
});

test("it answers the tool form", async () => {
  const step = makeStep({ skills: [returns] });
  const chat = newConversation();
  const submit = async (tool, input) => (await chat.send(step, { kind: "tool", step: "answer", tool, input })).text;
  expect(await submit("activate_skill", { name: "returns" })).toMatch(/^Activated `returns`.*tool form/s);
  expect(await submit("shop.find_order", { orderId: "A-1" })).toContain("`shop.find_order` answered.");
  expect(await submit("shop.find_order", {})).toContain("gave an error");
});

test("it points to the tool form for a script, shows what that printed, and names attached files", async () => {
  const runScript = async ({ args, work }) => ({ stdout: `${args}\n`, stderr: "", exitCode: 0, problems: [], work });
  const step = makeStep({ skills: [makeSkill("sums", { texts: { "scripts/add.py": "" }, runScript })] });
  const chat = newConversation();
  expect((await chat.send(step, "/sums")).text).toMatch(/`scripts\/add.py`.*tool form.*`run_skill_script`/);
  const input = { skill: "sums", path: "scripts/add.py", args: ["1", "2"] };
  const called = await chat.send(step, { kind: "tool", step: "answer", tool: "run_skill_script", input });
  expect(called.text).toBe("The script printed:\n\n```\n1,2\n```");
  const files = [{ path: "rows.csv", hash: "0", size: 1 }];
  const { text } = await chat.send(step, { kind: "message", text: "/sums these", files });
  expect(text).toMatch(/`sums` is already active.*now holds `rows.csv`/s);
});

test("with embeddings it finds the nearest skill by meaning, from what the request shows", async () => {
  const meaning = topicMeaning();
  const step = makeStep({ model: rehearsalModel(meaning), skills: [returns, changelog, ...filler(100)] });
  expect((await newConversation().send(step, "Refund me")).text).toContain("The nearest is `returns`");
  expect(meaning.model.documents.mock.calls.flat(2).join()).not.toContain("Stay calm");
});
