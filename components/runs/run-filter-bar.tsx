import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { Blocks, Bot, CircleDot, Rocket } from "lucide-react";
import { useState } from "react";
import { versionText } from "@/components/playground/version-text";
import { api } from "@/components/shell/api";
import { OUTCOME_WORDING } from "@/components/skills/usage/outcome-wording";
import { useVersions } from "@/components/skills/use-versions";
import { FilterChip } from "@/components/ui/filter-chip";
import { Spinner } from "@/components/ui/spinner";
import { OUTCOMES } from "@/lib/features/usage/outcomes";
import { RUN_STATUSES } from "./run-address";
import { releaseText, STATUS_WORDING } from "./run-facts";
import type { RunFilters } from "./use-run-filters";

export function RunFilterBar({ filters, loading }: { filters: RunFilters; loading: boolean }) {
  const { values, set } = filters;
  const agents = useQuery(api.agents.list.queryOptions({ input: {} }));
  const agent = agents.data?.items.find(({ name }) => name === values.agent);
  const history = useQuery(
    api.agents.releases.queryOptions({ input: agent?.permissions.includes("test") ? { name: agent.name } : skipToken }),
  );
  // After a rollback, the live release is not the newest.
  const newest = Math.max(agent?.liveRelease ?? 0, ...(history.data?.items.map(({ release }) => release) ?? []));
  const releases = Array.from({ length: newest }, (_, index) => newest - index);
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-5 py-2">
      <FilterChip
        label="Agent"
        icon={Bot}
        loading={agents.isPending}
        error={agents.error}
        items={agents.data?.items.map(({ name }) => ({ value: name, label: name })) ?? []}
        value={values.agent}
        // A release's number means nothing for another agent.
        onValueChange={(agent) => set({ agent, release: Number(values.release) ? null : values.release })}
      />
      <FilterChip
        label="Release"
        icon={Rocket}
        items={[
          { value: "draft", label: "Draft" },
          { value: "any", label: "Any release" },
          ...releases.map((number) => ({ value: String(number), label: releaseText(number) })),
        ]}
        footer={!values.agent && "Choose an agent to pick one of its releases."}
        value={values.release}
        onValueChange={(release) => set({ release })}
      />
      <SkillChips {...filters} />
      <FilterChip
        label="Status"
        icon={CircleDot}
        items={RUN_STATUSES.map((value) => ({ value, label: STATUS_WORDING[value].label }))}
        value={values.status}
        onValueChange={(chosen) => set({ status: RUN_STATUSES.find((each) => each === chosen) ?? null })}
      />
      {loading && <Spinner label="Loading" className="size-3.5 text-muted" />}
    </div>
  );
}

function SkillChips({ values, set }: RunFilters) {
  const [q, setSearch] = useState("");
  const skills = useQuery(api.skills.list.queryOptions({ input: { q, limit: 30 }, placeholderData: keepPreviousData }));
  const versions = useVersions(values.skill ?? undefined);
  const refs = skills.data?.items.map(({ repository, name }) => `${repository}/${name}`) ?? [];
  return (
    <>
      <FilterChip
        label="Skill"
        icon={Blocks}
        searchLabel="Search skills"
        onSearchChange={setSearch}
        loading={skills.isFetching}
        error={skills.error}
        items={refs.map((ref) => ({ value: ref, label: ref }))}
        value={values.skill}
        onValueChange={(skill) => set({ skill, version: null, outcome: null })}
      />
      {values.skill && (
        <>
          <FilterChip
            label="Version"
            loading={versions.isPending}
            error={versions.error}
            items={
              versions.data?.items.map(({ version, labels }) => ({
                value: String(version),
                label: versionText(version),
                meta: labels.join(", "),
              })) ?? []
            }
            value={values.version?.toString()}
            onValueChange={(version) => set({ version: version === null ? null : Number(version) })}
          />
          <FilterChip
            label="Outcome"
            items={OUTCOMES.map((value) => ({ value, label: OUTCOME_WORDING[value].title }))}
            footer="Without an outcome, these are the runs in which the skill was active."
            value={values.outcome}
            onValueChange={(chosen) => set({ outcome: OUTCOMES.find((each) => each === chosen) ?? null })}
          />
        </>
      )}
    </>
  );
}
