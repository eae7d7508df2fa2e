"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Switch } from "@/components/ui/switch";
import type { Inputs, Outputs } from "@/lib/api/client";
import { AllowedAgentsField } from "./allowed-agents-field";
import { ProtectedLabelsField } from "./protected-labels-field";

type Edits = Omit<Inputs["repositories"]["setPolicy"], "name">;

export function RepositoryPolicy({ name }: { name: string }) {
  const query = useQuery(api.repositories.policy.queryOptions({ input: { name } }));
  return (
    <QueryBoundary query={query} skeleton={<SkeletonRows rows={5} rowClassName="px-0" />}>
      {(stored) => <PolicyForm key={name} name={name} stored={stored} reload={query.refetch} />}
    </QueryBoundary>
  );
}

type PolicyFormProps = { name: string; stored: Outputs["repositories"]["policy"]; reload: () => Promise<unknown> };

function PolicyForm({ name, stored, reload }: PolicyFormProps) {
  // Only what was edited is sent, so a colleague's change to another field stays.
  const [edits, setEdits] = useState<Edits>({});
  const edit = (more: Edits) => setEdits({ ...edits, ...more });
  const { protectedLabels, requireApproved, requireTests, allowedAgents } = { ...stored, ...edits };
  const save = useMutation(
    api.repositories.setPolicy.mutationOptions({
      async onSuccess() {
        await reload();
        setEdits({});
        toast.success("Saved the policy");
      },
    }),
  );
  const locked = needsPermission(stored.permissions, "manage", "repository");
  const edited = Object.keys(edits).length > 0;
  const unprotects = stored.protectedLabels.some((label) => !protectedLabels.includes(label));
  const reason =
    locked ||
    (!edited && "Nothing has changed.") ||
    (requireApproved && protectedLabels.length === 0 && "Requiring approved versions needs a protected label.") ||
    (requireTests && protectedLabels.length === 0 && "Requiring passing tests needs a protected label.");
  return (
    <div className="max-w-2xl space-y-8">
      {locked && <Callout tone="neutral">You can read this policy, but not change it. {locked}</Callout>}
      <fieldset disabled={Boolean(locked) || save.isPending} className="min-w-0 space-y-8">
        <Section
          title="Protected labels"
          description="Moving one forward takes a second person's approval. Rollback and block never wait."
        >
          <ProtectedLabelsField labels={protectedLabels} onChange={(protectedLabels) => edit({ protectedLabels })} />
          {unprotects && (
            <Callout tone="warning">Pending requests for a label that is no longer protected are withdrawn.</Callout>
          )}
        </Section>
        <Section
          title="Tests"
          description="A version's trigger tests, and its behaviour tests if it has any, must pass on a real model wherever they were run."
        >
          <Switch
            label="Protected labels need passing tests"
            checked={requireTests}
            onCheckedChange={(requireTests) => edit({ requireTests })}
          />
        </Section>
        <Section
          title="Releases"
          description="Approving a label's move approves its version. Drafts can try any version, and live releases keep running."
        >
          <Switch
            label="Releases may use only approved versions"
            checked={requireApproved}
            onCheckedChange={(requireApproved) => edit({ requireApproved })}
          />
        </Section>
        <Section
          title="Agents"
          description="An agent that is not listed cannot attach these skills or be released with them. Its live release keeps running."
        >
          <AllowedAgentsField
            value={allowedAgents}
            stored={stored}
            onChange={(allowedAgents) => edit({ allowedAgents })}
          />
        </Section>
      </fieldset>
      {save.error && (
        <Callout tone="danger" title="Not saved">
          {save.error.message}
        </Callout>
      )}
      <div className="flex gap-2">
        <Button
          variant="primary"
          loading={save.isPending}
          disabledReason={reason}
          onClick={() => save.mutate({ name, ...edits })}
        >
          Save policy
        </Button>
        {edited && <Button onClick={() => setEdits({})}>Discard changes</Button>}
      </div>
    </div>
  );
}
