import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useSources } from "@/components/agents/knowledge/use-sources";
import { ConfigStatus } from "@/components/integrations/config-status";
import { api, client } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { Combobox } from "@/components/ui/combobox";
import type { Inputs, Outputs } from "@/lib/api/client";
import { splitToolName } from "@/lib/features/integrations/tool-name";

export type Trial = Outputs["drafts"]["try"];
export type TrialChoice = Omit<Inputs["drafts"]["try"], "id">;

type TrialSettingsProps = {
  trial?: Trial;
  /** Changes whenever the draft or a choice does. */
  setup: number;
  onChoose: (choice: TrialChoice) => void;
};

export function TrialSettings({ trial, setup, onChoose }: TrialSettingsProps) {
  const models = useQuery(api.models.list.queryOptions());
  const integrations = useQuery(api.integrations.list.queryOptions());
  const check = useQuery({
    queryKey: [...api.agents.check.key(), trial?.agent, setup],
    queryFn: trial ? () => client.agents.check({ name: trial.agent }) : skipToken,
    placeholderData: keepPreviousData,
  });
  const step = check.data?.steps[0];
  const bindings = step?.cards[0]?.bindings ?? [];
  const sources = step?.cards[0]?.sources ?? [];
  const { picker } = useSources(sources.length > 0);
  const faults = [...(step?.faults ?? []), ...[...bindings, ...sources].flatMap(({ fault }) => fault ?? [])];
  const messages = faults.map(({ code, message }) =>
    code === "config_not_chosen" ? "The skill is withheld until each of its tools has a config." : message,
  );

  /** One choice also serves the integration's other tools that have none yet. */
  function bind(tool: string, config: string) {
    const { integration } = splitToolName(tool);
    const open = bindings.filter((other) => !other.config && splitToolName(other.tool).integration === integration);
    onChoose({ bindings: Object.fromEntries([{ tool }, ...open].map(({ tool }) => [tool, config])) });
  }

  return (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_10rem] items-center gap-x-3 gap-y-1.5">
        <span className="font-medium">Model</span>
        <Combobox
          aria-label="Model"
          className="h-7"
          align="end"
          searchLabel="Search models"
          loading={models.isPending}
          error={models.error}
          value={trial?.model}
          items={(models.data?.items ?? []).map(({ name, model, provider, permissions }) => ({
            value: name,
            label: name,
            description: provider === "rehearsal" ? "Built in. Not a language model." : model,
            disabledReason: provider !== "rehearsal" && needsPermission(permissions, "use", "model"),
          }))}
          onSelect={(model) => onChoose({ model })}
        />
        {bindings.map(({ tool, config }) => {
          const integration = integrations.data?.items.find(({ name }) => name === splitToolName(tool).integration);
          return (
            <div key={tool} className="contents">
              <span className="wrap-anywhere font-mono text-xs">{tool}</span>
              <Combobox
                aria-label={`Config for ${tool}`}
                className="h-7"
                align="end"
                searchLabel="Search configs"
                placeholder="Choose a config…"
                loading={integrations.isPending}
                error={integrations.error}
                value={config}
                items={(integration?.configs ?? []).map((config) => ({
                  value: config.name,
                  label: config.name,
                  meta: <ConfigStatus config={config} />,
                }))}
                onSelect={(config) => bind(tool, config)}
                empty={
                  <Link href={`/integrations/${encodeURIComponent(integration?.name ?? "")}`} className="link">
                    {integration ? "Add a config" : "Add the integration"}
                  </Link>
                }
              />
            </div>
          );
        })}
        {sources.map(({ name, source }) => (
          <div key={name} className="contents">
            <span className="wrap-anywhere font-mono text-xs">{name}</span>
            <Combobox
              {...picker}
              aria-label={`Source for ${name}`}
              className="h-7"
              align="end"
              placeholder="Choose a source…"
              value={source}
              onSelect={(source) => onChoose({ knowledge: { [name]: source } })}
              empty={
                <Link href="/knowledge" className="link">
                  Add a knowledge source
                </Link>
              }
            />
          </div>
        ))}
      </div>
      {[...new Set([...messages, ...(check.error ? [check.error.message] : [])])].map((message) => (
        <p key={message} role="alert" className="wrap-anywhere text-danger text-xs">
          {message}
        </p>
      ))}
    </>
  );
}
