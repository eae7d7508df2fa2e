"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Switch } from "@/components/ui/switch";
import type { Outputs } from "@/lib/api/client";
import { runHref } from "./run-address";

export function ShareRunButton({ runId }: { runId: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton size="sm" icon={Link2} label="Share this run" onClick={() => setOpen(true)} />
      {open && <ShareDialog id={runId} onClose={() => setOpen(false)} />}
    </>
  );
}

function ShareDialog({ id, onClose }: { id: string; onClose(): void }) {
  const run = useQuery(api.runs.get.queryOptions({ input: { id } }));
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Share this run"
      description="The link shows this one message and its reply, and only to people who are signed in."
      bodyClassName="flex flex-col gap-4"
    >
      <CodeBlock title="Link" code={window.location.origin + runHref(id)} />
      <QueryBoundary query={run} skeleton={<SkeletonRows rows={2} rowClassName="px-0" />}>
        {(data) => <Audience run={data} />}
      </QueryBoundary>
    </Dialog>
  );
}

function Audience({ run: { id, agent, owner, own, shared, canManage } }: { run: Outputs["runs"]["get"] }) {
  const queryClient = useQueryClient();
  const share = useMutation(
    api.runs.share.mutationOptions({
      meta: { keepsQueries: true },
      onSuccess: () => queryClient.invalidateQueries({ queryKey: api.runs.get.key() }),
    }),
  );
  const mayChange = own || (shared && canManage);
  return (
    <>
      <p className="wrap-anywhere">
        {own ? "You" : owner} and the testers of {agent} can always open it. Testers also see its trace.
      </p>
      <Field
        label={`Also open to everyone who may run ${agent}`}
        hint={
          mayChange
            ? "They see the message, the reply and the names of its skills, but no tool calls and no other run. The reply may repeat what was said earlier in the conversation."
            : `Only ${owner} can change this.`
        }
        error={share.error && errorMessage(share.error)}
      >
        <Switch
          checked={share.isPending ? share.variables.shared : shared}
          disabled={!mayChange}
          onCheckedChange={(next) => share.isPending || share.mutate({ id, shared: next })}
        />
      </Field>
    </>
  );
}
