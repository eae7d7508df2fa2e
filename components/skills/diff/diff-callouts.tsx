import { Callout } from "@/components/ui/callout";
import type { SkillDiff } from "@/lib/engine/skill-diff/skill-diff-schema";

/** The changes that deserve a look before anything else. */
export function DiffCallouts({ callouts }: Pick<SkillDiff, "callouts">) {
  const lists = [
    { title: "New scripts", names: callouts.scriptsAdded },
    { title: "Changed scripts", names: callouts.scriptsChanged },
    { title: "New required tools", names: callouts.toolsAdded },
    { title: "No longer required", names: callouts.toolsRemoved },
    { title: "New knowledge sources", names: callouts.sourcesAdded },
    { title: "No longer searched", names: callouts.sourcesRemoved },
    { title: "New hosts", names: callouts.hostsAdded },
  ].filter(({ names }) => names.length > 0);
  if (lists.length === 0 && !callouts.descriptionChanged) return null;
  return (
    <Callout tone="warning">
      <ul aria-label="Changes to check" className="max-h-48 space-y-1 overflow-y-auto">
        {lists.map(({ title, names }) => (
          <li key={title}>
            <span className="font-medium">{title}:</span> <span className="font-mono text-xs">{names.join(", ")}</span>
          </li>
        ))}
        {callouts.descriptionChanged && (
          <li>
            <span className="font-medium">The description changed,</span> so a model may activate the skill at other
            times.
          </li>
        )}
      </ul>
    </Callout>
  );
}
