import type { UseQueryResult } from "@tanstack/react-query";
import Link from "next/link";
import { refOf, skillHref } from "@/components/skills/skill-address";
import { Callout } from "@/components/ui/callout";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { Outputs } from "@/lib/api/client";

type Overlap = Outputs["overlap"]["inStep"];

/** Shows nothing while it loads, or when nothing competes. */
export function OverlapNotice({ query: { data, error } }: { query: UseQueryResult<Overlap> }) {
  if (error) return <p className="text-muted text-xs">Overlap with other skills was not checked. {error.message}</p>;
  if (!data || data.totals.competitors + data.totals.takenPrompts === 0) return null;
  const { competitors, takenPrompts: prompts, totals } = data;
  return (
    <div role="note" aria-label="Overlap">
      <Callout tone="warning">
        <div className="space-y-2">
          {competitors.length > 0 && (
            <div>
              <p className="font-medium">Competes with {formatCount(totals.competitors, "skill")}</p>
              <ul className="space-y-0.5 text-xs">
                {competitors.map(({ skill, words }) => (
                  <li key={refOf(skill)}>
                    <SkillLink skill={skill} /> also says {words.join(", ")}
                  </li>
                ))}
                <More count={totals.competitors - competitors.length} />
              </ul>
            </div>
          )}
          {prompts.length > 0 && (
            <div>
              <p className="font-medium">Would take {formatCount(totals.takenPrompts, "saved prompt")}</p>
              <ul className="space-y-0.5 text-xs">
                {prompts.map(({ skill, query }) => (
                  <li key={`${refOf(skill)} ${query}`} title={query} className="line-clamp-3">
                    From <SkillLink skill={skill} search="?tab=tests" />: “{query}”
                  </li>
                ))}
                <More count={totals.takenPrompts - prompts.length} />
              </ul>
            </div>
          )}
          <p className="text-muted text-xs">Judged by words alone. A trigger test shows what a model does.</p>
        </div>
      </Callout>
    </div>
  );
}

const More = ({ count }: { count: number }) =>
  count > 0 && <li className="text-muted">and {formatNumber(count)} more</li>;

/** In a new tab, so that the dialog or the editor stays. */
function SkillLink({ skill, search = "" }: { skill: Overlap["competitors"][number]["skill"]; search?: string }) {
  return (
    <Link href={`${skillHref(skill)}${search}`} target="_blank" prefetch={false} className="link">
      {refOf(skill)}
    </Link>
  );
}
