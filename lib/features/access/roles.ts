import { z } from "zod";
import {
  creatorRole,
  type Permission,
  permissionsOfRole,
  type ResourceKind,
  rolesOf,
} from "@/lib/platform/operation/permission-table";

export const kindSchema = z.enum(["repository", "agent", "model", "config", "knowledge", "integration"]);

/** What sharing gives unless another role is chosen. */
export function defaultRole(kind: ResourceKind): string {
  return kind === "repository" ? "builder" : (rolesOf(kind)[0] ?? creatorRole(kind));
}

export function allPermissions(kind: ResourceKind): Permission<ResourceKind>[] {
  return permissionsOfRole(kind, creatorRole(kind));
}

export function coversRole(held: readonly string[], kind: ResourceKind, role: string): boolean {
  return permissionsOfRole(kind, role).every((permission) => held.includes(permission));
}
