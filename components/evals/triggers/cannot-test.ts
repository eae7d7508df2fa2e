import { needsPermission } from "@/components/shell/needs-permission";
import type { Skill } from "@/components/skills/skill-address";

/** Why this version's triggers cannot be tried. */
export function cannotTest({ permissions, blocked, modelInvocable }: Skill): string | false {
  return (
    needsPermission(permissions, "use", "repository") ||
    (blocked && "This version is blocked.") ||
    (!modelInvocable && "Only /name activates this skill, so it has no trigger to test.")
  );
}
