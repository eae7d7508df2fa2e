/** Enforcement, list filters and disabled buttons all read this one table. A kind's last role is its creator's. */
export const PERMISSION_TABLE = {
  repository: {
    viewer: ["read"],
    builder: ["read", "use"],
    publisher: ["read", "use", "publish"],
    admin: ["read", "use", "publish", "manage"],
  },
  agent: {
    runner: ["run"],
    tester: ["run", "test"],
    editor: ["run", "test", "edit"],
    admin: ["run", "test", "edit", "manage"],
  },
  model: { user: ["use"], manager: ["use", "manage"] },
  config: { user: ["use"], manager: ["use", "manage"] },
  knowledge: { user: ["use"], manager: ["use", "manage"] },
  integration: { manager: ["manage"] },
} as const;

type Table = typeof PERMISSION_TABLE;
export type ResourceKind = keyof Table;
export type Role<Kind extends ResourceKind> = keyof Table[Kind] & string;
export type Permission<Kind extends ResourceKind> = {
  [Each in ResourceKind]: Table[Each][keyof Table[Each]] extends readonly (infer Name extends string)[] ? Name : never;
}[Kind];

/** What sentences call a thing of this kind. */
export const nounOf = (kind: string) => (kind === "knowledge" ? "knowledge source" : kind);

function rolesAndPermissions<Kind extends ResourceKind>(kind: Kind) {
  return Object.entries(PERMISSION_TABLE[kind]) as [Role<Kind>, Permission<Kind>[]][];
}

export function rolesOf<Kind extends ResourceKind>(kind: Kind): Role<Kind>[] {
  return rolesAndPermissions(kind).map(([role]) => role);
}

export function permissionsOfRole<Kind extends ResourceKind>(kind: Kind, role: string): Permission<Kind>[] {
  return rolesAndPermissions(kind).find(([name]) => name === role)?.[1] ?? [];
}

export function creatorRole<Kind extends ResourceKind>(kind: Kind): Role<Kind> {
  return rolesOf(kind).at(-1) as Role<Kind>;
}

export function leastRoleWith<Kind extends ResourceKind>(kind: Kind, permission: Permission<Kind>): Role<Kind> {
  return rolesOf(kind).find((role) => permissionsOfRole(kind, role).includes(permission)) ?? creatorRole(kind);
}
