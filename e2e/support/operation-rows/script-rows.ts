export function scriptRows({ skillDraft }) {
  const version = { ref: "support/refunds@1" };
  return [
    ["scripts.settings", "admin"],
    ["scripts.setSettings", "admin", { seconds: 30 }],
    ["scripts.grants", "admin"],
    ["scripts.ofSkill", "reader", version],
    ["scripts.allowHost", "admin", { ...version, host: "localhost" }],
    ["scripts.bindSecret", "manager", { ...version, variable: "CRM_TOKEN", integration: "crm", config: "prod" }],
    ["scripts.revoke", "manager", { ...version, kind: "host", name: "localhost" }],
    ["scripts.runDraft", "writer", { id: skillDraft.id, path: "run.py", revision: -1 }],
  ];
}
