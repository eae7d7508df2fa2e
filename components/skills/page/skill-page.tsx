"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import Link from "next/link";
import { parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState } from "react";
import { TestsTab } from "@/components/evals/tests-tab";
import { ScriptsTab } from "@/components/scripts/scripts-tab";
import { UngrantedNotice } from "@/components/scripts/ungranted-notice";
import { api, hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { AttachButton } from "../attach-button";
import { LabelBadges } from "../label-badges";
import { useLabels } from "../labels/use-labels";
import type { VersionAction } from "../labels/version-action";
import { VersionActionDialog } from "../labels/version-action-dialog";
import { EditButton } from "../manage/edit-button";
import { SkillMenu } from "../manage/skill-menu";
import { refOf, repositoryHref, skillHref } from "../skill-address";
import { UsedByTab } from "../usage/used-by-tab";
import { useVersions } from "../use-versions";
import { ActivityTab } from "./activity-tab";
import { FilesTab } from "./files-tab";
import { SkillBanners } from "./skill-banners";
import { VersionPicker } from "./version-picker";
import { VersionsTab } from "./versions-tab";

const parsers = {
  version: parseAsInteger,
  tab: parseAsStringLiteral(["files", "scripts", "versions", "used-by", "tests", "activity"]).withDefault("files"),
};

export function SkillPage(named: { repository: string; name: string }) {
  const [{ version, tab }, setView] = useQueryStates(parsers, { history: "push" });
  const query = useQuery(
    api.skills.get.queryOptions({ input: { ref: refOf(named, version) }, placeholderData: keepPreviousData }),
  );
  const missing = hasCode(query.error, "NOT_FOUND");
  const shown = missing ? undefined : query.data;
  const versions = useVersions(shown?.id);
  const labels = useLabels(shown?.id);
  const [action, setAction] = useState<VersionAction | null>(null);
  const latest = shown?.allLabels.find(({ name }) => name === "latest")?.version;
  const scripts = shown?.fileDetails.filter(mayBeScript).length ?? 0;

  return (
    <>
      <PageHeader
        breadcrumb={[
          { label: "Skills", href: "/skills" },
          { label: named.repository, href: repositoryHref(named.repository) },
          { label: named.name },
        ]}
        badges={
          shown && (
            <div className="flex max-w-[55vw] flex-wrap items-center gap-1.5 md:max-w-[35vw]">
              <VersionPicker skill={shown} onSelect={(to) => setView({ version: to === latest ? null : to })} />
              <LabelBadges labels={shown.labels} protectedLabels={labels.data?.protectedLabels} />
            </div>
          )
        }
        actions={
          shown && (
            <>
              <EditButton skill={shown} />
              <AttachButton skill={shown} />
              <SkillMenu skill={shown} />
            </>
          )
        }
      />
      {shown && <SkillBanners skill={shown} onAction={setAction} />}
      {shown && scripts > 0 && tab !== "scripts" && (
        <UngrantedNotice skill={shown} onReview={() => setView({ tab: "scripts" })} />
      )}
      {shown && action && <VersionActionDialog skill={shown} action={action} onAction={setAction} />}
      {missing ? (
        <NotFound message={query.error?.message} latestHref={version === null ? null : skillHref(named)} />
      ) : (
        <QueryBoundary query={query} skeleton={<SkeletonRows rows={8} />}>
          {(skill) => (
            <Tabs
              label="Skill"
              value={tab}
              onValueChange={(tab) => setView({ tab })}
              tabs={[
                { value: "files", label: "Files", count: skill.files.length },
                ...(scripts > 0 || tab === "scripts"
                  ? [{ value: "scripts" as const, label: "Scripts", count: scripts }]
                  : []),
                { value: "versions", label: "Versions", count: versions.data?.items.length },
                { value: "used-by", label: "Used by", count: skill.usedBy.length },
                { value: "tests", label: "Tests" },
                { value: "activity", label: "Activity" },
              ]}
              actions={
                skill.version !== latest && (
                  <Link href={skillHref(named)} className="link mr-2 text-xs max-md:hidden">
                    This is not the latest version. See v{latest}
                  </Link>
                )
              }
            >
              {tab === "files" && <FilesTab skill={skill} />}
              {tab === "scripts" && <ScriptsTab skill={skill} />}
              {tab === "versions" && <VersionsTab skill={skill} onAction={setAction} />}
              {tab === "used-by" && <UsedByTab skill={skill} onAction={setAction} />}
              {tab === "tests" && <TestsTab skill={skill} />}
              {tab === "activity" && <ActivityTab skill={skill} />}
            </Tabs>
          )}
        </QueryBoundary>
      )}
    </>
  );
}

function NotFound({ message, latestHref }: { message?: string; latestHref: string | null }) {
  return (
    <EmptyState
      icon={SearchX}
      title="Not found"
      text={message}
      action={
        <Button asChild>
          <Link href={latestHref ?? "/skills"}>{latestHref ? "See the latest version" : "Browse skills"}</Link>
        </Button>
      }
    />
  );
}
