import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, client } from "@/components/shell/api";
import { refOf } from "@/components/skills/skill-address";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Select } from "@/components/ui/select";
import { Skeleton } from "@/components/ui/skeleton";
import { hasPlainSecret, secretVariableSchema } from "@/lib/features/scripts/grant-names";
import { GrantDialog, type GrantProps } from "./grant-dialog";

export function SecretDialog(props: GrantProps) {
  const { skill, proposal, onClose } = props;
  const [variable, setVariable] = useState(proposal.name ?? "");
  const [chosen, choose] = useState(proposal.config ?? "");
  const integrations = useQuery(api.integrations.list.queryOptions());
  const managed = (integrations.data?.items ?? []).flatMap(({ name: integration, configs }) =>
    configs
      .filter(({ permissions }) => permissions.includes("manage"))
      .map(({ name, authType, hasSecret }) => ({
        name: `${integration}/${name}`,
        usable: hasSecret && hasPlainSecret(authType),
      })),
  );
  const [integration = "", config = ""] = chosen.split("/");
  const grant = useMutation({
    mutationFn: () => client.scripts.bindSecret({ ref: refOf(skill, skill.version), variable, integration, config }),
    onSuccess: onClose,
  });
  const fault = variable ? secretVariableSchema.safeParse(variable).error?.issues[0]?.message : undefined;
  const problem = !chosen ? "Choose a config first." : variable ? fault : "Name the variable first.";

  return (
    <GrantDialog {...props} title="Bind a secret" confirmLabel="Bind secret" problem={problem} grant={grant}>
      <QueryBoundary query={integrations} skeleton={<Skeleton className="h-20" />}>
        {() => (
          <Field
            label="Config"
            hint="Its token, header value or password is given."
            error={
              !managed.some(({ usable }) => usable) &&
              "You manage no config that holds a token, header value or password."
            }
          >
            <Select value={chosen} onChange={({ target }) => choose(target.value)}>
              <option value="">Choose a config…</option>
              {managed.map(({ name, usable }) => (
                <option key={name} value={name} disabled={!usable}>
                  {usable ? name : `${name} (no plain secret)`}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </QueryBoundary>
      <Field label="Variable" hint="The environment variable that the scripts read." error={fault}>
        <Input
          placeholder="CRM_TOKEN"
          spellCheck={false}
          value={variable}
          onChange={({ target }) => setVariable(target.value.trim())}
        />
      </Field>
      <Callout tone="warning" title="Whoever can run this version gets this secret working for them">
        That includes people with no access to the config, and any agent that the version is attached to later. The
        secret is removed from what scripts print and write, but a script can disguise it. Read the scripts first.
      </Callout>
    </GrantDialog>
  );
}
