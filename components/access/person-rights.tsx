"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { api } from "@/components/shell/api";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { nounOf } from "@/lib/platform/operation/permission-table";
import { accessPath, capitalized, describeSource } from "./access-words";

/** Everything that a person has a role on, and the grants that give it. */
export function PersonRights({ userId }: { userId: string }) {
  const query = useQuery(api.access.rightsOf.queryOptions({ input: { userId } }));
  return (
    <QueryBoundary query={query} skeleton={<SkeletonRows rows={3} />}>
      {({ person, items }) => {
        if (!person.active) return <p className="text-muted">Deactivated, so no grant applies.</p>;
        if (person.isAdmin) return <p className="text-muted">A workspace admin holds every role on everything.</p>;
        if (items.length === 0) return <p className="text-muted">Nothing is shared with {person.name} yet.</p>;
        return (
          <ul aria-label="Rights" className="divide-y rounded-lg border">
            {items.map(({ kind, id, name, rights, sources }) => (
              <li key={id} className="wrap-anywhere px-3 py-2">
                <div className="flex flex-wrap justify-between gap-x-4">
                  <span className="min-w-0">
                    <Link prefetch={false} href={`${accessPath(kind, id)}?person=${userId}`} className="link">
                      {name}
                    </Link>{" "}
                    <span className="text-muted">{nounOf(kind)}</span>
                  </span>
                  {capitalized(rights.flatMap(({ held, permission }) => (held ? permission : [])).join(", "))}
                </div>
                <p className="text-muted text-xs">{sources.map(describeSource).join(" · ")}</p>
              </li>
            ))}
          </ul>
        );
      }}
    </QueryBoundary>
  );
}
