import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { gatedLabelsOf } from "../../repositories/policy";
import { onSkill, skillRefInput } from "../../skills/find-skill";
import { checkVersion, gateCheckSchema } from "./label-gate";
import { unsafeLoadEvidence } from "./test-evidence";

export const getLabelGate = operation({
  route: {
    method: "GET",
    path: "/skills/{ref}/gate",
    summary: "Whether a version's tests let gated labels move to it",
  },
  input: skillRefInput,
  output: z.object({
    labels: z.array(z.string()).describe("The labels that need passing tests"),
    passed: z.boolean(),
    checks: z.array(gateCheckSchema),
    running: z.boolean().describe("A test of this content is under way, so the verdict may change"),
  }),
  permission: onSkill("read"),
  async handler({ context: { db, actor }, subject: { skill, version } }) {
    // Counted first, so that a run which ends meanwhile is not missed by both.
    const running = await db.testRun.count({
      where: { skillId: skill.id, digest: version.digest, status: "running", leaseExpiresAt: { gt: new Date() } },
    });
    const checks = checkVersion(await unsafeLoadEvidence(db, [skill.id]), actor, version);
    const passed = checks.every(({ outcome }) => outcome === "passed");
    return { labels: gatedLabelsOf(skill.repository), passed, checks, running: running > 0 };
  },
});
