import { Globe, KeyRound, Terminal } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useMe } from "@/components/shell/studio-providers";
import { type Skill, skillHref, sourceHref } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { PageBody } from "@/components/ui/page-body";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { GrantList } from "./grant-list";
import { HostDialog } from "./host-dialog";
import { RevokeButton } from "./revoke-button";
import { type GrantProposal, type ScriptGrant, useSkillScripts } from "./script-grant";
import { SecretDialog } from "./secret-dialog";

const WHO_MAY = {
  host: "Only a workspace admin can allow a host.",
  secret: "Only a manager of its config can bind this secret.",
};

export function ScriptsTab({ skill }: { skill: Skill }) {
  return (
    <QueryBoundary query={useSkillScripts(skill)} skeleton={<SkeletonRows rows={4} />}>
      {(found) =>
        found.scripts.length === 0 ? (
          <EmptyState icon={Terminal} title="This version has no scripts" />
        ) : (
          <PageBody width="narrow" className="space-y-8 pt-5">
            <Grants skill={skill} {...found} />
            <Section title="Scripts" description="An agent can run these in the sandbox once the skill is active.">
              <ul className="divide-y rounded-lg border">
                {found.scripts.map((path) => (
                  <li key={path} className="wrap-anywhere px-3 py-2 font-mono text-xs">
                    <Link prefetch={false} href={sourceHref(skill, path)} className="link">
                      {path}
                    </Link>
                  </li>
                ))}
              </ul>
            </Section>
          </PageBody>
        )
      }
    </QueryBoundary>
  );
}

function Grants({ skill, backEnd, grants, earlier }: { skill: Skill } & Outputs["scripts"]["ofSkill"]) {
  const { isAdmin } = useMe();
  const [proposal, propose] = useState<GrantProposal>();
  const blocked = skill.blocked && "A blocked version can have no grants.";
  const from = earlier[0]?.version;
  const GiveDialog = proposal?.kind === "host" ? HostDialog : SecretDialog;
  const grantAgain = (grant: ScriptGrant) => (
    <Button
      size="sm"
      disabledReason={blocked || (!grant.mayGrant && WHO_MAY[grant.kind])}
      onClick={() => propose(grant)}
    >
      Grant again
    </Button>
  );

  return (
    <>
      {backEnd !== "native" && (
        <Callout
          tone="warning"
          title={backEnd ? "Grants have no effect on this server" : "Scripts cannot run on this server"}
        >
          {backEnd && "It uses the portable sandbox, which has no network and takes no secrets. "}
          {isAdmin ? (
            <Link href="/settings" className="link">
              Settings says how to get the native sandbox.
            </Link>
          ) : (
            "A workspace admin can see why in Settings."
          )}
        </Callout>
      )}
      <Section
        title={`Grants of version ${skill.version}`}
        description="Each is for this exact content. A new version starts with none."
      >
        {grants.length === 0 ? (
          <p className="rounded-lg border bg-subtle px-3 py-2.5 text-muted">
            Its scripts reach no host and get no secret.
          </p>
        ) : (
          <GrantList
            label="Grants"
            grants={grants}
            actions={(grant) => (
              <>
                {grant.suspended && grantAgain(grant)}
                <RevokeButton grant={grant} />
              </>
            )}
          />
        )}
        <div className="flex flex-wrap gap-2">
          <Button
            icon={Globe}
            disabledReason={blocked || (!isAdmin && WHO_MAY.host)}
            onClick={() => propose({ kind: "host" })}
          >
            Allow a host
          </Button>
          <Button icon={KeyRound} disabledReason={blocked} onClick={() => propose({ kind: "secret" })}>
            Bind a secret
          </Button>
        </div>
      </Section>
      {from !== undefined && (
        <Section
          title={`Not carried over from version ${from}`}
          description={
            <>
              Before you grant these again,{" "}
              <Link
                href={`${skillHref(skill)}?version=${skill.version}&tab=versions&from=${from}&to=${skill.version}`}
                className="link"
              >
                see what changed
              </Link>
              .
            </>
          }
        >
          <GrantList label="Earlier grants" grants={earlier} actions={grantAgain} />
        </Section>
      )}
      {proposal && <GiveDialog skill={skill} proposal={proposal} onClose={() => propose(undefined)} />}
    </>
  );
}
