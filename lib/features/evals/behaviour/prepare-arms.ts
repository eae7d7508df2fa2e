import { EVALS_FOLDER } from "@/lib/engine/evals/behaviour/evals-path";
import type { RuntimeSkill, RuntimeStep } from "@/lib/engine/runtime/types";
import type { VersionRow } from "@/lib/platform/db/rows";
import type { Platform } from "@/lib/platform/platform";
import { Scripts } from "../../scripts/scripts";
import { filesOf } from "../../skills/stored-version";
import type { TestTarget } from "../test-target";
import type { Arm } from "./behaviour-schema";

export type PreparedArm = Arm & { step: RuntimeStep };

/** The candidate and, to compare it with, the version that is attached if that differs, and no skill. */
export async function prepareArms(platform: Platform, target: TestTarget, compare: boolean): Promise<PreparedArm[]> {
  const { skill, version, base, allowWrites } = target;
  const armOf = (arm: Arm["arm"], tested: VersionRow, step: RuntimeStep): PreparedArm => {
    const skills = step.skills.map((each) =>
      each.id === skill.id ? withoutEvals(platform, each, tested, allowWrites) : each,
    );
    const withheld = step.withheld.find(({ name }) => name === skill.name)?.reason ?? null;
    return { arm, version: tested.number, withheld, step: { ...step, skills } };
  };
  const arms = [armOf("candidate", version, target.step)];
  if (!compare) return arms;
  const current = base.cards.find((card) => card.skill?.id === skill.id)?.version;
  if (current && current.digest !== version.digest) {
    arms.push(armOf("current", current, (await target.stepWith(current)).step));
  }
  return [...arms, { arm: "none", version: null, withheld: null, step: (await target.stepWith(null)).step }];
}

/** The runtime lists and reads only a skill's `files`, and scripts get a folder of the same. */
function withoutEvals(
  platform: Platform,
  skill: RuntimeSkill,
  version: VersionRow,
  allowWrites: boolean,
): RuntimeSkill {
  const files = filesOf(version).filter(({ path }) => !path.startsWith(EVALS_FOLDER));
  if (files.length === skill.files.length) return skill;
  // The sandbox reuses the folder that it staged for a digest.
  const content = { ...version, files: JSON.stringify(files), digest: `${version.digest} without evals` };
  return {
    ...skill,
    files,
    runScript: (call) => platform.service(Scripts).run(skill.name, content, { ...call, withoutGrants: !allowWrites }),
  };
}
