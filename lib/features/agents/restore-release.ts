import { z } from "zod";
import { forbidden } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { parseSkillRef } from "../skills/skill-ref";
import { type Attachment, parseDefinition } from "./agent-definition";
import { findRelease, releaseInput } from "./find-release";
import { storeDraft } from "./save-draft";
import { visibleNames } from "./visible-names";

export const restoreRelease = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/releases/{number}/restore",
    summary: "Replace the draft with a release, and keep the draft that it replaces",
  },
  input: releaseInput,
  output: z.object({
    revision: z.number(),
    deletedSkills: z.number().describe("Attachments that were left out, since their skill no longer exists"),
  }),
  permission: on("agent", "edit"),
  async handler({ context, input: { number }, subject: agent }) {
    const released = parseDefinition((await findRelease(context.db, agent, number)).definition);
    const names = await visibleNames(context, agent, [released]);
    if (names.stepsWithHiddenParts(released).size > 0) {
      throw forbidden(`Release ${number} uses a skill, model, config or knowledge source that is not shared with you.`);
    }
    const exists = ({ ref }: Attachment) => names.titleOf(parseSkillRef(ref).skill) !== undefined;
    const steps = released.steps.map((step) => ({ ...step, skills: step.skills.filter(exists) }));
    const { revision } = await storeDraft(context, agent, { draft: { ...released, steps }, restoredRelease: number });
    const deletedSkills = released.steps.flatMap(({ skills }) => skills).filter((each) => !exists(each)).length;
    return { revision, deletedSkills };
  },
});
