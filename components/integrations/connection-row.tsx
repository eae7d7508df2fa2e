"use client";

import { Activity, Pencil, Trash2, Users } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { accessPath } from "@/components/access/access-words";
import { needsPermission } from "@/components/shell/needs-permission";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { PropertyList } from "@/components/ui/property-list";

interface ConnectionRowProps {
  kind: "config" | "model";
  id: string;
  name: string;
  permissions: readonly string[];
  badge?: ReactNode;
  status: ReactNode;
  message: ReactNode;
  properties: { label: string; value: ReactNode }[];
  /** Takes the place of Test while a test could only fail. */
  missingSecret?: string | false;
  /** Takes the place of the button that asks for the secret, and stands beside Test otherwise. */
  connect?: ReactNode;
  testing: boolean;
  onTest(): void;
  onEdit(): void;
  onDelete(): void;
}

/** A config or a model in a list: how it connects, and what its last test said. */
export function ConnectionRow({ kind, name, missingSecret, ...props }: ConnectionRowProps) {
  const locked = needsPermission(props.permissions, "manage", kind);
  return (
    <li aria-label={name} className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-start gap-1">
        <div className="mr-auto flex min-h-7 min-w-0 flex-wrap items-center gap-x-2.5">
          <h3 className="wrap-anywhere font-medium text-base">{name}</h3>
          {props.badge}
          {props.status}
        </div>
        <div className="flex gap-1">
          {props.connect}
          {missingSecret ? (
            !props.connect && (
              <Button size="sm" variant="primary" disabledReason={locked} onClick={props.onEdit}>
                Add {missingSecret}
              </Button>
            )
          ) : (
            <Button size="sm" icon={Activity} loading={props.testing} onClick={props.onTest}>
              Test
            </Button>
          )}
          <IconButton asChild size="sm" icon={Users} label="Access">
            <Link prefetch={false} href={accessPath(kind, props.id)} />
          </IconButton>
          <IconButton size="sm" icon={Pencil} label="Edit" disabledReason={locked} onClick={props.onEdit} />
          <IconButton size="sm" icon={Trash2} label="Delete" disabledReason={locked} onClick={props.onDelete} />
        </div>
      </div>
      <p role="status" className="wrap-anywhere empty:mb-0">
        {props.message}
      </p>
      <PropertyList items={props.properties} className="grid-cols-[6rem_minmax(0,1fr)] gap-x-4 gap-y-1" />
    </li>
  );
}
