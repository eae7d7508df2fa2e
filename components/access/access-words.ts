import { formatList } from "@/components/ui/format";
import type { Outputs } from "@/lib/api/client";
import { nounOf, type ResourceKind } from "@/lib/platform/operation/permission-table";

export type Explanation = Outputs["access"]["explain"];
export type Thing = Pick<Explanation, "kind" | "id" | "name">;
export type Grantee = Outputs["access"]["grantees"]["items"][number];

export const accessPath = (kind: ResourceKind, id: string) => `/access/${kind}/${id}`;

export const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** What each permission lets its holder do. */
const ABILITIES: Record<ResourceKind, Record<string, string>> = {
  repository: {
    read: "read its skills",
    use: "attach its skills to agents",
    publish: "edit and publish its skills",
    manage: "share and delete it",
  },
  agent: {
    run: "chat with its release",
    test: "run its draft and see traces",
    edit: "edit and release it",
    manage: "share and delete it",
  },
  model: { use: "use it in agents", manage: "change, share and delete it" },
  config: { use: "bind tools to it", manage: "change, share and delete it" },
  knowledge: { use: "read and search it, and bind skills to it", manage: "change its documents, share and delete it" },
  integration: { manage: "change, share and delete it" },
};

export const ability = (kind: ResourceKind, permission: string) => ABILITIES[kind][permission] ?? permission;

export function describeSource({ via, team, role }: Explanation["sources"][number]): string {
  if (via === "admin") return "Workspace admin";
  const way = { direct: "granted directly", team: `through the team ${team}`, everyone: "granted to everyone" }[via];
  return `${capitalized(role)}, ${way}`;
}

/** The answer to "why can't I see it?". */
export function verdict({ kind, person, rights }: Explanation, isMe: boolean): string {
  const [who, them, their] = isMe ? ["You", "you", "your"] : [person.name, "them", "their"];
  const held = rights.filter((right) => right.held).map(({ permission }) => permission);
  const next = rights.find((right) => !right.held);
  if (!person.active) return `${who} is deactivated, so no grant applies.`;
  if (person.isAdmin) return `${who} can do everything with this ${nounOf(kind)}, as a workspace admin.`;
  if (!next) return `${who} can do everything with this ${nounOf(kind)}.`;
  const cannot = `cannot ${ability(kind, next.permission)}. That takes the ${next.leastRole} role.`;
  if (kind === "integration") return `${who} can see this integration, as everyone can, but ${cannot}`;
  if (held.length > 0) return `${who} can ${formatList(held)} this ${nounOf(kind)}, but ${cannot}`;
  return `${who} cannot see this ${nounOf(kind)}: nothing is granted to ${them}, to a team of ${their}s, or to everyone.`;
}
