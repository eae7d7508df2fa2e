"use client";

import { useQuery } from "@tanstack/react-query";
import { BookX, Pencil, Trash2, Users } from "lucide-react";
import Link from "next/link";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { accessPath, capitalized } from "@/components/access/access-words";
import { ActivityList } from "@/components/audit/activity-list";
import { api, hasCode } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { PageBody } from "@/components/ui/page-body";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { DeleteSourceDialog } from "./delete-source-dialog";
import { DocumentTable } from "./document-table";
import { type Source, whyLocked } from "./source";
import { SourceDialog } from "./source-dialog";
import { SourceSearch } from "./source-search";
import { UploadArea } from "./upload-area";
import { useUploads } from "./use-uploads";

export function SourceScreen({ name }: { name: string }) {
  const query = useQuery(api.knowledge.get.queryOptions({ input: { name } }));
  const missing = hasCode(query.error, "NOT_FOUND");
  return (
    <>
      <PageHeader
        breadcrumb={[{ label: "Knowledge", href: "/knowledge" }, { label: name }]}
        actions={!missing && query.data && <SourceActions source={query.data} />}
      />
      {missing ? (
        <EmptyState
          icon={BookX}
          title="No such knowledge source"
          text="It does not exist, or it is not shared with you."
        />
      ) : (
        <QueryBoundary query={query} skeleton={<SkeletonRows />}>
          {(source) => <SourceTabs source={source} />}
        </QueryBoundary>
      )}
    </>
  );
}

function SourceActions({ source }: { source: Source }) {
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const props = { source, onClose: () => setDialog(undefined) };
  const locked = whyLocked(source);
  return (
    <>
      <Button asChild icon={Users}>
        <Link href={accessPath("knowledge", source.id)}>Access</Link>
      </Button>
      <IconButton icon={Pencil} label="Edit description" disabledReason={locked} onClick={() => setDialog("edit")} />
      <IconButton icon={Trash2} label="Delete source" disabledReason={locked} onClick={() => setDialog("delete")} />
      {dialog === "edit" && <SourceDialog {...props} />}
      {dialog === "delete" && <DeleteSourceDialog {...props} />}
    </>
  );
}

const TABS = ["documents", "search", "activity"] as const;

function SourceTabs({ source }: { source: Source }) {
  const [chosen, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("documents"));
  // Held here, so that results outlast a look at another tab.
  const uploads = useUploads(source.name);
  const tabs = TABS.filter((tab) => tab !== "activity" || !whyLocked(source));
  const tab = tabs.includes(chosen) ? chosen : "documents";
  const counts = { documents: source.documents.length, search: undefined, activity: undefined };
  return (
    <Tabs
      label="Sections"
      value={tab}
      onValueChange={setTab}
      tabs={tabs.map((value) => ({ value, label: capitalized(value), count: counts[value] }))}
    >
      <PageBody className="max-w-4xl space-y-6">
        {tab === "search" && <SourceSearch source={source} />}
        {tab === "activity" && <ActivityList kind="knowledge" id={source.id} />}
        {tab === "documents" && (
          <>
            <div className="wrap-anywhere space-y-1">
              {source.description && <p className="text-base">{source.description}</p>}
              <p>
                <span className="text-muted">Used by:</span> <UsedBy agents={source.usedBy} />
              </p>
            </div>
            <UploadArea locked={whyLocked(source)} {...uploads} />
            <DocumentTable source={source} />
          </>
        )}
      </PageBody>
    </Tabs>
  );
}
