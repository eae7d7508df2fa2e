import { Globe, KeyRound } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { handleText } from "@/components/shell/handle-text";
import { refOf, skillHref } from "@/components/skills/skill-address";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ScriptGrant } from "./script-grant";

type GrantListProps = {
  label: string;
  grants: ScriptGrant[];
  withSkill?: boolean;
  actions(grant: ScriptGrant): ReactNode;
};

export function GrantList({ label, grants, withSkill, actions }: GrantListProps) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {grants.map((grant) => {
        const { id, kind, name, config, skill, version, suspended } = grant;
        const Icon = kind === "host" ? Globe : KeyRound;
        return (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5">
            <Icon className="size-4 shrink-0 text-muted" />
            <div className="wrap-anywhere min-w-40 flex-1">
              <p>
                <span className="font-medium font-mono text-xs">{name}</span>
                {kind === "secret" && <> holds the secret of {config ?? "a config that you cannot see"}</>}
                {kind === "host" && !/:\d+$/.test(name) && " on ports 80 and 443"}
              </p>
              <p className="text-muted text-xs">
                {withSkill && (
                  <>
                    <Link prefetch={false} href={`${skillHref(skill)}?version=${version}&tab=scripts`} className="link">
                      {refOf(skill, version)}
                    </Link>
                    {" · "}
                  </>
                )}
                Granted by {handleText(grant.grantedBy)}, <RelativeTime date={grant.grantedAt} />
              </p>
              {suspended && <p className="text-warning text-xs">Suspended. {suspended}</p>}
            </div>
            <div className="flex gap-2">{actions(grant)}</div>
          </li>
        );
      })}
    </ul>
  );
}
