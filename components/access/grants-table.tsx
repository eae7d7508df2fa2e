import { Check, type LucideIcon, ShieldCheck, X } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { formatList } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { Cell, HeadCell, Row, Table, TableBody, TableHead } from "@/components/ui/table";
import type { Outputs } from "@/lib/api/client";
import { allPermissions } from "@/lib/features/access/roles";
import {
  creatorRole,
  nounOf,
  permissionsOfRole,
  type ResourceKind,
  rolesOf,
} from "@/lib/platform/operation/permission-table";
import { ability, capitalized } from "./access-words";
import { granteeItem } from "./grantee-items";

export type Grant = Outputs["access"]["grants"]["items"][number];

type GrantsTableProps = {
  kind: ResourceKind;
  grants: Grant[];
  admins: string[];
  /** Without a role, the grant is to be removed. */
  onChoose(grant: Grant, role?: string): void;
};

const PERMISSION_COLUMN = "w-18 text-center max-md:hidden";

export function GrantsTable({ kind, grants, admins, onChoose }: GrantsTableProps) {
  const creator = grants.find(({ isCreator }) => isCreator);
  const inherited = [
    { icon: ShieldCheck, label: "Workspace admins", description: `From the workspace: ${formatList(admins)}` },
    ...(creator ? [{ ...granteeItem(creator), description: `Created this ${nounOf(kind)}` }] : []),
  ];
  return (
    <div className="overflow-hidden rounded-lg border">
      <Table label="Grants">
        <TableHead className="static">
          <HeadCell>Who</HeadCell>
          <HeadCell className="w-34">Role</HeadCell>
          {allPermissions(kind).map((permission) => (
            <HeadCell key={permission} title={capitalized(ability(kind, permission))} className={PERMISSION_COLUMN}>
              {capitalized(permission)}
            </HeadCell>
          ))}
          <HeadCell className="w-12">
            <span className="sr-only">Remove</span>
          </HeadCell>
        </TableHead>
        <TableBody>
          {inherited.map((who) => (
            <Row key={who.description} className="text-muted">
              <Who {...who} />
              <Cell className="pl-6">{capitalized(creatorRole(kind))}</Cell>
              <Permissions kind={kind} held={allPermissions(kind)} />
              <Cell />
            </Row>
          ))}
          {grants
            .filter((grant) => grant !== creator)
            .map((grant) => (
              <Row key={grant.id}>
                <Who {...granteeItem(grant)} />
                <Cell>
                  <Select
                    aria-label={`Role of ${grant.name}`}
                    value={grant.role}
                    onChange={({ target }) => onChoose(grant, target.value)}
                  >
                    {rolesOf(kind).map((role) => (
                      <option key={role} value={role}>
                        {capitalized(role)}
                      </option>
                    ))}
                  </Select>
                </Cell>
                <Permissions kind={kind} held={grant.active ? permissionsOfRole(kind, grant.role) : []} />
                <Cell className="px-1 last:pr-1">
                  <IconButton size="sm" icon={X} label={`Remove ${grant.name}`} onClick={() => onChoose(grant)} />
                </Cell>
              </Row>
            ))}
        </TableBody>
      </Table>
    </div>
  );
}

function Who({ icon: Icon, label, description }: { icon: LucideIcon; label: string; description: string }) {
  return (
    <Cell title={`${label}\n${description}`}>
      <div className="flex items-center gap-2.5">
        <Icon className="size-4 shrink-0 text-muted max-sm:hidden" />
        <div className="min-w-0">
          <div className="truncate font-medium">{label}</div>
          <div className="truncate text-muted text-xs">{description}</div>
        </div>
      </div>
    </Cell>
  );
}

function Permissions({ kind, held }: { kind: ResourceKind; held: string[] }) {
  return allPermissions(kind).map((permission) => (
    <Cell key={permission} className={cn(PERMISSION_COLUMN, "relative")}>
      {held.includes(permission) && <Check className="mx-auto size-4" />}
      <span className="sr-only">{held.includes(permission) ? "Yes" : "No"}</span>
    </Cell>
  ));
}
