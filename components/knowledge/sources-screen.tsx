"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen, Plus } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber } from "@/components/ui/format";
import { PageBody } from "@/components/ui/page-body";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Cell, HeadCell, Row, RowLink, Table, TableBody, TableHead } from "@/components/ui/table";
import type { Outputs } from "@/lib/api/client";
import { SourceDialog } from "./source-dialog";

export function SourcesScreen() {
  const query = useQuery(api.knowledge.list.queryOptions());
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New source
    </Button>
  );
  const empty = (
    <EmptyState
      icon={BookOpen}
      title="No knowledge sources yet"
      text="A source is a set of documents, such as a handbook, that a skill can search once it is active."
      action={create}
    />
  );
  return (
    <>
      <PageHeader breadcrumb={[{ label: "Knowledge" }]} actions={query.data?.items.length !== 0 && create} />
      <PageBody width="full">
        <QueryBoundary query={query} skeleton={<SkeletonRows rows={4} />}>
          {({ items }) => (items.length > 0 ? <SourceTable items={items} /> : empty)}
        </QueryBoundary>
      </PageBody>
      {creating && <SourceDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function SourceTable({ items }: Outputs["knowledge"]["list"]) {
  return (
    <Table label="Knowledge sources" className="border-b">
      <TableHead>
        <HeadCell>Name</HeadCell>
        <HeadCell className="w-28">Documents</HeadCell>
        <HeadCell className="w-1/3 max-sm:hidden">Used by</HeadCell>
      </TableHead>
      <TableBody>
        {items.map(({ id, name, description, documents, usedBy }) => (
          <Row key={id} className="*:py-2.5">
            <Cell>
              <RowLink href={`/knowledge/${name}`}>{name}</RowLink>
              <p className="truncate text-muted">{description}</p>
            </Cell>
            <Cell className="tabular-nums">{formatNumber(documents)}</Cell>
            <Cell className="max-sm:hidden">
              <UsedBy agents={usedBy} />
            </Cell>
          </Row>
        ))}
      </TableBody>
    </Table>
  );
}
