import { Option } from "commander";
import type { ApiClient } from "@/lib/api/client";
import { OUTCOMES } from "@/lib/features/usage/outcomes";
import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { firstItems, parseLimit } from "../first-items";
import { note, printJson } from "../output";
import { printTable } from "../print-table";

type Filters = Parameters<ApiClient["runs"]["list"]>[0];

export const runsList = defineCommand(
  "list",
  "List your own runs and those of the agents that you may test, newest first",
  "skillyard runs list --agent helpdesk --status waiting",
  "skillyard runs list --skill support/refunds@3 --limit 1000 --json",
)
  .option("--agent <name>", "only this agent's", parseName)
  .option("--skill <ref>", "only those in which it was active; with @3 or @label, that version", parseName)
  .addOption(new Option("--outcome <outcome>", "what became of that skill, in place of being active").choices(OUTCOMES))
  .option("--release <release>", "a release's number, any or draft", parseName)
  .addOption(new Option("--status <status>").choices(["running", "waiting", "completed", "failed", "stopped"]))
  .option("--limit <count>", "at most this many runs", parseLimit, 50)
  .action(async ({ json, limit, ...filters }: JsonOption & Filters & { limit: number }) => {
    const { api } = await connect();
    const { items, more } = await firstItems(limit, 200, (page) => api.runs.list({ ...filters, ...page }));
    if (json) return printJson({ items, more });
    if (items.length === 0) return note("No runs match.");
    const rows = items.map(({ id, at, agent, release, owner, status, skills, title }) => [
      ...[id, at, agent, release ?? "draft", owner, status],
      skills.map(({ skill, version }) => `${skill}@${version || "draft"}`).join(",") || "-",
      title,
    ]);
    printTable([["ID", "AT", "AGENT", "RELEASE", "WHO", "STATUS", "SKILLS", "MESSAGE"], ...rows], { fit: true });
    if (more) note("There are older runs. Raise --limit to see them.");
  });
