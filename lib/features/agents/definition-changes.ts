import type { Reader } from "@/lib/platform/db/database";
import { parseDefinition } from "./agent-definition";
import { changedFacts, factsOf } from "./definition-facts";
import { unsafeLoadNamedParts } from "./load-named-parts";

const MOST_CHANGES = 50;

/** How two stored definitions differ, for the audit log. `mentions` has the IDs whose grants guard the names in it. */
export async function definitionChanges(db: Reader, beforeJson: string | undefined, afterJson: string) {
  const before = beforeJson ? factsOf(parseDefinition(beforeJson)) : [];
  const changed = changedFacts(before, factsOf(parseDefinition(afterJson)));
  const shown = changed.slice(0, MOST_CHANGES);

  const facts = shown.flatMap(({ was, is }) => [was ?? [], is ?? []].flat());
  const { titleOf, guardsOf } = await unsafeLoadNamedParts(db, facts);
  const mentions = facts.map(guardsOf).flatMap(({ skill, value }) => [skill ?? [], value ?? []].flat());
  const changes = shown.map(({ fact: { step, skillId, setting }, was, is }) => [
    [step && `step ${step}`, skillId && `skill ${titleOf(skillId) ?? skillId}`, setting].filter(Boolean).join(", "),
    { before: was?.value ?? null, after: is?.value ?? null },
  ]);
  return {
    changes: Object.fromEntries(changes),
    mentions: [...new Set(mentions)],
    moreChanges: changed.length - shown.length || undefined,
  };
}
