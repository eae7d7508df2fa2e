import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { addSource, LEAVE_RULE, leaveSkill, searches } from "@/e2e/support/handbook-scenario";
import { activates } from "@/e2e/support/scripted-conversation";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const helpdesk = { name: "helpdesk" };
const agentWith = (knowledge, attachment = {}) => ({
  kind: "Agent",
  ...helpdesk,
  steps: [
    {
      name: "answer",
      model: "main",
      skills: [{ ref: "people/leave", knowledge, ...attachment }, { ref: "people/travel" }],
    },
  ],
});
const codes = (problems) => problems.map(({ code }) => code);

async function start(replies = []) {
  const workspace = await startHelpdesk(replies);
  const { api, model } = workspace;
  await publish(api, "people", { ...leaveSkill(), "travel/SKILL.md": skillText("travel") }, { label: "production" });
  await addSource(api, "staff");
  await apply(api, agentWith({ handbook: "staff" }));
  const sent = (index = -1) => JSON.stringify(model.requests.at(index));
  return { ...workspace, sent };
}

test("a source is searched only through its own skill, once that is active", async () => {
  const { api, chat, model, sent } = await start([
    searches(),
    activates("travel"),
    searches("travel"),
    activates("leave"),
    searches("travel"),
    searches("leave", "staff"),
    searches(),
  ]);
  await chat("How long is parental leave?");
  const offered = model.requests.map(({ tools }) => tools.some((tool) => tool.function.name === "search_knowledge"));
  expect(offered).toEqual([false, false, false, false, true, true, true, true]);
  expect(sent(5)).toContain("has no source");
  expect(sent(6)).not.toContain(LEAVE_RULE);
  const passage = model.requests[7].messages.at(-1).content;
  expect(passage).toContain(LEAVE_RULE);
  expect(passage).toContain('document="benefits.md" place="Leave"');

  const preview = async (activate) =>
    JSON.stringify(await api.agents.preview({ ...helpdesk, step: "answer", activate }));
  expect(await preview([])).not.toContain("search_knowledge");
  expect(await preview(["leave"])).toContain("search_knowledge");
});

test("an unbound or deleted source withholds the skill, and a release holds its own by ID", async () => {
  const { api, chat, sent } = await start();
  const cost = async () => (await api.agents.check(helpdesk)).steps[0].cards[0].version.tokens.preload;
  const bound = await cost();
  await addSource(api, "handbook");
  await apply(api, agentWith({}));
  expect((await api.agents.check(helpdesk)).problems).toMatchObject([
    { skill: "people/leave", knowledge: "handbook", code: "source_not_chosen" },
  ]);
  expect(await cost()).toBeLessThan(bound);
  await expect(api.agents.release(helpdesk)).rejects.toThrow("No knowledge source is chosen for handbook.");
  await chat("Hello");
  expect(sent()).not.toContain("Explains leave");

  await apply(api, agentWith({ handbook: "staff" }));
  await api.agents.release(helpdesk);
  await apply(api, agentWith({ handbook: "handbook" }));
  expect((await api.agents.previewRelease(helpdesk)).diff[0].sentences[0].text).toBe(
    "Searches handbook for the skill people/leave in the knowledge source handbook instead of the knowledge source staff.",
  );
  expect((await api.audit.list({})).items[0].detail.changes).toEqual({
    "step answer, skill people/leave, knowledge handbook": { before: "staff", after: "handbook" },
  });
  expect((await api.knowledge.list()).items.map(({ usedBy }) => usedBy)).toEqual([
    [{ agent: "helpdesk", draft: true, live: false }],
    [{ agent: "helpdesk", draft: false, live: true }],
  ]);

  await api.knowledge.delete({ name: "staff" });
  await addSource(api, "staff", "Another source of the same name.");
  expect(codes((await api.agents.check(helpdesk)).liveProblems)).toEqual(["source_missing"]);
  await chat("Hello", { draft: false });
  expect(sent()).not.toContain("Explains leave");
  await api.agents.release(helpdesk);
  await expect(api.agents.rollBack(helpdesk)).rejects.toThrow('The knowledge source "staff" does not exist');
});

test("saving, trying and releasing need use of the source, and running does not", async () => {
  const { api, chat, sent, serviceAccount } = await start([activates("leave"), searches()]);
  const [builder, runner] = [await serviceAccount("builder"), await serviceAccount("runner")];
  async function grant(kind, name, roles) {
    const list = { agent: api.agents, repository: api.repositories, model: api.models, knowledge: api.knowledge }[kind]
      .list;
    const { id } = (await list({})).items.find((thing) => thing.name === name);
    const grants = Object.entries(roles).map(([to, role]) => ({ to: `service:${to}`, role }));
    await api.grants.replace({ kind, id, grants });
  }
  await grant("agent", "helpdesk", { builder: "editor", runner: "runner" });
  await grant("repository", "people", { builder: "publisher" });
  await grant("model", "main", { builder: "user" });
  const draft = (await api.agents.get(helpdesk)).draft.definition;
  const { id } = await builder.drafts.open({ ref: "people/leave" });
  const trial = { id, model: "main", knowledge: { handbook: "staff" } };
  await expect(builder.agents.saveDraft({ ...helpdesk, draft })).rejects.toThrow('"staff"');
  await expect(builder.drafts.try(trial)).rejects.toThrow('"staff"');
  await expect(builder.agents.release(helpdesk)).rejects.toThrow("is not shared");
  expect((await builder.agents.check(helpdesk)).unusable).toEqual([{ kind: "knowledge", name: "staff" }]);

  await grant("knowledge", "staff", { builder: "user" });
  await builder.agents.saveDraft({ ...helpdesk, draft });
  await builder.agents.release(helpdesk);
  const tried = { name: (await builder.drafts.try(trial)).agent };
  expect((await builder.agents.check(tried)).problems).toEqual([]);

  await grant("knowledge", "staff", {});
  await builder.drafts.try({ id });
  expect(codes((await builder.agents.check(tried)).problems)).toEqual(["source_missing"]);
  expect(await api.agents.check(helpdesk)).toMatchObject({
    problems: [{ code: "source_missing" }],
    liveProblems: [],
    lostAccess: { parts: [{ kind: "knowledge", name: "staff" }] },
  });
  const events = await chat("How long is parental leave?", { draft: false }, runner);
  expect(sent()).toContain(LEAVE_RULE);
  expect(JSON.stringify(events)).not.toContain(LEAVE_RULE);
  expect((await runner.knowledge.list()).items).toEqual([]);

  await apply(api, agentWith({ handbook: null }));
  const { diff } = await builder.agents.previewRelease(helpdesk);
  expect(diff[0].sentences[0].text).toContain("instead of a knowledge source that you cannot see");
});

test("a version that declares another source is announced, and a conversation keeps the old one", async () => {
  const { api, chat, sent } = await start([activates("leave"), { text: "Ask away." }, searches()]);
  await apply(api, agentWith({ handbook: "staff" }, { ref: "people/leave@production" }));
  await api.agents.release(helpdesk);
  const [{ conversationId }] = await chat("Hello", { draft: false });

  await addSource(api, "constructor");
  await publish(api, "people", leaveSkill("constructor"));
  const move = { ref: "people/leave@2", label: "production" };
  expect((await api.skills.get(move)).knowledge).toEqual(["constructor"]);
  expect((await api.skills.impact(move)).attachments[0]).toMatchObject({
    live: true,
    effect: "withheld",
    reasons: ["No knowledge source is chosen for constructor."],
  });
  const preview = await publish(api, "people", leaveSkill("faq"), { label: "production", preview: "true" });
  expect(preview.skills[0].withheldIn.agents).toEqual(["helpdesk"]);

  await api.skills.promote(move);
  expect(codes((await api.agents.check(helpdesk)).liveProblems)).toEqual(["source_not_chosen"]);
  await chat("How long is parental leave?", { draft: false, conversationId });
  expect(sent()).toContain(LEAVE_RULE);
  await api.knowledge.delete({ name: "staff" });
  await chat("And now?", { draft: false, conversationId });
  expect(sent()).not.toContain("Search first.");
});
