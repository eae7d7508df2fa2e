import { allPages } from "../all-pages";
import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { print, printJson } from "../output";
import { printTable } from "../print-table";

export const agentsReleases = defineCommand(
  "releases",
  "List an agent's releases and rollbacks, newest first",
  "skillyard agents releases helpdesk",
)
  .argument("<name>", "the agent", parseName)
  .action(async (name: string, { json }: JsonOption) => {
    const { api } = await connect();
    const items = await allPages((cursor) => api.agents.releases({ name, cursor }));
    const live = items[0]?.release ?? null;
    if (json) return printJson({ live, items });
    if (live === null) return print(`${name} has no release yet.`);
    const rows = items.map(({ cause, release, from, at, actor, message }, index) => [
      index === 0 ? `${release} (live)` : release,
      at,
      actor,
      cause === "release" ? message : `Made live again, in place of release ${from}`,
    ]);
    printTable([["RELEASE", "TIME", "BY", "MESSAGE"], ...rows], { fit: true });
  });
