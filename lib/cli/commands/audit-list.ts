import { type AuditFilterOptions, withAuditFilters } from "../audit-filter-options";
import { connect } from "../connect";
import { defineCommand, type JsonOption } from "../define-command";
import { firstItems, parseLimit } from "../first-items";
import { print, printJson } from "../output";
import { printTable } from "../print-table";

const PAGE = 1000;

export const auditList = withAuditFilters(
  defineCommand("list", "Print the audit log, newest first", "skillyard audit list --action skill --limit 20"),
)
  .option("--limit <count>", "at most this many events (default: all)", parseLimit)
  .action(async ({ json, limit = Infinity, ...filters }: JsonOption & AuditFilterOptions & { limit?: number }) => {
    const { api } = await connect();
    const { items } = await firstItems(limit, PAGE, (page) => api.audit.list({ ...filters, ...page }));
    if (json) return printJson({ items });
    if (items.length === 0) return print("No events match.");
    const rows = items.map(({ at, actor, action, subject }) => [at, actor, action, subject]);
    printTable([["AT", "ACTOR", "ACTION", "SUBJECT"], ...rows]);
  });
