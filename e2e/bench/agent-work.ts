import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { collect } from "../support/api-helpers";
import type { BenchWorkspace } from "./bench-workspace";
import { madeUpText, skillName } from "./made-up-skills";
import { roundRobin } from "./measure";
import { printBySize } from "./requests";

export function benchAgentWork(workspaces: BenchWorkspace[]) {
  return printBySize("Releases, runs, knowledge and tests", workspaces, async ({ api }) => {
    const name = "small";
    const ref = skillName(7);
    const chat = (input: object) => collect(api.runs.start({ name, draft: true, message: "Go", ...input }));
    const [{ runId: rerunOf }] = await chat({});
    await api.knowledge.create({ name: "handbook" });
    const sections = Array.from({ length: 200 }, (_, index) => `## Part ${index}\n\n${madeUpText(index, 1000)}`);
    await api.knowledge.upload({
      params: { name: "handbook" },
      body: new File([sections.join("\n\n")], "handbook.md"),
    });
    const cases = Array.from({ length: 10 }, (_, index) => ({ query: madeUpText(index, 80), shouldTrigger: true }));
    await api.triggers.addCases({ ref, cases });

    return roundRobin(10, {
      "Preview a 10-skill release": () => api.agents.previewRelease({ name }),
      "Preview a release of every skill": () => api.agents.previewRelease({ name: "bench" }),
      "Rerun a turn on a pinned version": () => chat({ rerunOf, variant: { versions: { [ref]: 1 } } }),
      async "Upload 1 MB, and a turn with it"() {
        const { id } = await api.runs.upload({
          params: { name },
          body: new File([new Uint8Array(2 ** 20)], "data.bin"),
        });
        await chat({ files: [id] });
      },
      "List a skill's runs": () => api.runs.list({ skill: ref }),
      "Search 200 KB of knowledge": (round) => api.knowledge.search({ name: "handbook", q: madeUpText(round, 40) }),
      async "A trigger run of 30 trials"() {
        const started = await api.triggers.run({ name, skill: ref });
        while ((await api.tests.get(started)).status === "running") await sleep(10);
        assert.equal((await api.tests.get(started)).passed, true);
      },
      "A version's gate": () => api.gates.ofVersion({ ref }),
    });
  });
}
