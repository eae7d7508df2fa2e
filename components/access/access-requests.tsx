"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { handleText } from "@/components/shell/handle-text";
import { Button } from "@/components/ui/button";
import { errorMessage } from "@/components/ui/error-message";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Status } from "@/components/ui/status";
import type { Outputs } from "@/lib/api/client";
import { nounOf } from "@/lib/platform/operation/permission-table";
import { accessPath, capitalized } from "./access-words";

type Request = Outputs["access"]["requests"]["items"][number];

export function AccessRequests() {
  const query = useQuery(api.access.requests.queryOptions());
  return (
    <Section title="Access requests">
      <QueryBoundary query={query} skeleton={<SkeletonRows rows={2} />}>
        {({ items }) =>
          items.length > 0 ? (
            <RequestList requests={items} />
          ) : (
            <p className="text-muted">Nobody is waiting for access to anything that you manage.</p>
          )
        }
      </QueryBoundary>
    </Section>
  );
}

export function RequestList({ requests }: { requests: Request[] }) {
  return (
    <ul className="divide-y rounded-lg border">
      {requests.map((request) => (
        <RequestRow key={request.id} request={request} />
      ))}
    </ul>
  );
}

function RequestRow({ request }: { request: Request }) {
  const { thing, requester, role, message, status, canDecide } = request;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-64">
        <p>
          <span className="font-medium">{canDecide ? requester.name : "You"}</span> asked for the {role} role on the{" "}
          {nounOf(thing.kind)}{" "}
          {canDecide ? (
            <Link prefetch={false} href={`${accessPath(thing.kind, thing.id)}?person=${requester.id}`} className="link">
              {thing.name}
            </Link>
          ) : (
            <span className="font-medium">{thing.name}</span>
          )}
        </p>
        {message && <p className="my-1 whitespace-pre-line border-l-2 pl-2">{message}</p>}
        <p className="text-muted text-xs">
          {canDecide && `${handleText(requester.handle)} · `}
          <RelativeTime date={request.createdAt} />
        </p>
      </div>
      {canDecide ? (
        <Decision request={request} />
      ) : status === "pending" ? (
        <Status tone="warning">Waiting</Status>
      ) : (
        <Status tone={status === "granted" ? "success" : "neutral"}>
          {capitalized(status)} by {request.decidedBy}
        </Status>
      )}
    </li>
  );
}

function Decision({ request: { id, requester, role, thing } }: { request: Request }) {
  const decide = useMutation(
    api.access.decide.mutationOptions({
      onSuccess: (_, { grant }) =>
        toast.success(grant ? `${requester.name} has the ${role} role on ${thing.name}` : "Request declined"),
      onError: (error) => toast.error(errorMessage(error)),
    }),
  );
  const action = (grant: boolean) => ({
    loading: decide.isPending && decide.variables.grant === grant,
    onClick: () => decide.mutate({ id, grant }),
  });
  return (
    <div className="flex gap-2">
      <Button size="sm" {...action(false)}>
        Decline
      </Button>
      <Button size="sm" variant="primary" {...action(true)}>
        Grant
      </Button>
    </div>
  );
}
