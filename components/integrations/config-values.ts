import type { Inputs } from "@/lib/api/client";
import type { Config, Integration } from "./integration-types";
import { NO_SECRET, type SecretValues, secretToSend } from "./secret-field";

type ConfigInput = Inputs["configs"]["create"];

export interface ConfigValues extends SecretValues {
  name: string;
  transport: "http" | "stdio";
  url: string;
  authType: Config["authType"];
  headerName: string;
  username: string;
  clientId: string;
  tokenUrl: string;
  scope: string;
  secretInBody: boolean;
  command: string;
  /** One a line. */
  args: string;
  /** `storedAs` names the secret variable whose value the server holds. */
  variables: { name: string; value: string; secret: boolean; storedAs?: string }[];
}

export function valuesOf(integration: Integration, config?: Config, defaultName?: string): ConfigValues {
  const nameFor = (...types: Config["authType"][]) =>
    (config && types.includes(config.authType) && config.authName) || "";
  const { command = "", args = [], env = {}, secretEnv = {} } = config?.stdio ?? {};
  return {
    ...NO_SECRET,
    name: config?.name ?? defaultName ?? (integration.configs.length === 0 ? "default" : ""),
    transport: config?.runsProgram ? "stdio" : "http",
    url: (config ? config.url : integration.suggestedUrl) ?? "",
    authType: config?.authType ?? (integration.type === "mcp" ? "none" : "bearer"),
    headerName: nameFor("header"),
    username: nameFor("basic"),
    clientId: nameFor("oauth", "client_credentials"),
    tokenUrl: config?.tokenUrl ?? "",
    scope: config?.scope ?? "",
    secretInBody: config?.secretInBody ?? false,
    command,
    args: args.join("\n"),
    variables: [
      ...Object.entries(env).map(([name, value]) => ({ name, value, secret: false })),
      ...Object.entries(secretEnv).map(([name, isSet]) => ({
        ...{ name, value: "", secret: true },
        storedAs: isSet ? name : undefined,
      })),
    ],
  };
}

export function targetOf(values: ConfigValues, config?: Config): Pick<ConfigInput, "url" | "auth" | "stdio"> {
  if (values.transport === "http") return { url: values.url, auth: authOf(values) };
  const { command, variables } = values;
  // A manifest may have given an argument that lines cannot express, such as an empty one.
  const untouched = config?.stdio?.args.join("\n") === values.args;
  const args = untouched ? config?.stdio?.args : values.args.split("\n").filter(Boolean);
  const env = Object.fromEntries(variables.flatMap(({ name, value, secret }) => (secret ? [] : [[name, value]])));
  const secretEnv = Object.fromEntries(
    variables.flatMap(({ name, value, secret }) => (secret ? [[name, value || null]] : [])),
  );
  return { stdio: { command, args, env, secretEnv } };
}

function authOf(values: ConfigValues): ConfigInput["auth"] {
  const { authType: type, clientId, tokenUrl, scope, secretInBody } = values;
  const secret = secretToSend(values);
  switch (type) {
    case "none":
      return { type };
    case "bearer":
      return { type, token: secret };
    case "header":
      return { type, name: values.headerName, value: secret };
    case "basic":
      return { type, username: values.username, password: secret };
    case "oauth":
      return clientId ? { type, clientId, clientSecret: secret, scope } : { type, scope };
    case "client_credentials":
      return { type, tokenUrl, clientId, clientSecret: secret, scope, secretInBody };
  }
}
