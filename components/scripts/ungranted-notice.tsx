import type { Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatList } from "@/components/ui/format";
import { useSkillScripts } from "./script-grant";

/** For the other tabs, where whoever has just published would not learn that the grants stayed behind. */
export function UngrantedNotice({ skill, onReview }: { skill: Skill; onReview(): void }) {
  const { earlier = [], grants = [] } = useSkillScripts(skill).data ?? {};
  if (!earlier[0] || grants.length > 0 || skill.blocked) return null;
  return (
    <Callout
      tone="warning"
      className="mx-5 mt-3 mb-1 shrink-0"
      action={
        <Button size="sm" onClick={onReview}>
          Review grants
        </Button>
      }
    >
      Version {earlier[0].version} was granted {formatList(earlier.map(({ name }) => name))}. This version’s scripts
      have no grants until they are given again.
    </Callout>
  );
}
