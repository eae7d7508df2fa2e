import { leastRoleWith, nounOf, type Permission, type ResourceKind } from "@/lib/platform/operation/permission-table";

/** A control's `disabledReason`: false when the permission is held. */
export function needsPermission<Kind extends ResourceKind>(
  held: readonly string[],
  permission: Permission<Kind>,
  kind: Kind,
): string | false {
  return !held.includes(permission) && `This needs the ${leastRoleWith(kind, permission)} role on the ${nounOf(kind)}.`;
}
