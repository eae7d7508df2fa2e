export function integrationRows({ crm, model }) {
  const config = { integration: "crm", name: "prod" };
  return [
    ["integrations.list", "stranger"],
    ["integrations.get", "stranger", { name: "crm" }],
    ["integrations.create", "stranger", { name: "mine", type: "mcp" }],
    ["integrations.update", "manager", { name: "crm", type: "openapi", description: "Changed" }],
    ["configs.create", "stranger", { ...config, name: "mine", url: crm.url }],
    ["configs.test", "user", config],
    ["configs.update", "manager", { ...config, url: crm.url, auth: { type: "bearer" } }],
    ["configs.connect", "manager", config],
    // Only the state of a sign-in that the caller began leads to a config.
    ["configs.finishConnect", "stranger", { state: "unknown" }],
    ["configs.disconnect", "manager", config],
    ["models.list", "stranger"],
    ["models.create", "stranger", { name: "mine", provider: "rehearsal" }],
    ["models.test", "user", { name: "main" }],
    ["models.update", "manager", { name: "main", provider: "openai-compatible", baseUrl: model.url, model: "other" }],
  ];
}
