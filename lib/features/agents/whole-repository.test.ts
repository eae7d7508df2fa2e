import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const helpdesk = { name: "helpdesk" };
const skills = (...names) => Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText(name)]));
const offered = (events) =>
  events.find(({ type }) => type === "step.started").skills.map(({ skill, version }) => `${skill}@${version}`);

test("a draft follows a repository's members, and a release fixes them", async () => {
  const { api, chat, model } = await startHelpdesk();
  await publish(api, "support", skills("leave", "old", "unwanted"));
  await api.skills.archive({ ref: "support/old", archived: true });
  await apply(api, helpdeskAgent({ ref: "support/*", except: ["support/unwanted"] }));
  await api.agents.release(helpdesk);
  await publish(api, "support", { ...skills("travel"), "leave/SKILL.md": skillText("leave", { body: "Newer." }) });
  expect(offered(await chat("/leave Hi"))).toEqual(["leave@2", "refunds@1", "travel@1"]);
  expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain("lookup_order");
  expect(offered(await chat("/refunds Hi", { draft: false }))).toEqual(["leave@1", "refunds@1"]);
  expect(JSON.stringify(model.requests.at(-1).tools)).toContain("lookup_order");
  expect((await api.agents.check(helpdesk)).isLive).toBe(false);
  expect(JSON.stringify((await api.agents.previewRelease(helpdesk)).diff)).toContain("support/travel");

  await apply(api, helpdeskAgent({}, { skills: [{ ref: "support/*@production" }, { ref: "support/leave@1" }] }));
  const { problems, steps } = await api.agents.check(helpdesk);
  expect(problems).toMatchObject([{ skill: "support/refunds", code: "config_not_chosen" }]);
  expect(steps[0].cards).toMatchObject([{ title: "support/leave" }]);
  expect(steps[0].repositories).toMatchObject([{ title: "support/*", members: 1, withheld: 1, others: 3 }]);
  expect((await api.skills.get({ ref: "refunds" })).usedBy).toEqual([{ agent: "helpdesk", draft: true, live: true }]);
  await apply(api, helpdeskAgent({ ref: "support/*@prodution" }));
  await expect(api.agents.release(helpdesk)).rejects.toThrow('No skill in support has the label "prodution"');
});

test("attaching a repository needs use on it, and takes no number or preload", async () => {
  const { api, serviceAccount } = await startHelpdesk();
  const stranger = await serviceAccount("stranger");
  const agent = (attachment) => ({
    kind: "Agent",
    name: "mine",
    steps: [{ name: "a", model: "rehearsal", skills: [attachment] }],
  });
  await expect(apply(stranger, agent({ ref: "support/*" }))).rejects.toThrow('There is no repository "support"');
  await expect(apply(api, agent({ ref: "support/*@3" }))).rejects.toThrow("can follow a label");
  await expect(apply(api, agent({ ref: "support/*", preload: true }))).rejects.toThrow("preloaded");
  await expect(apply(api, agent({ ref: "support/refunds", except: ["x"] }))).rejects.toThrow("whole repository");
});
