import { expect, test, vi } from "vitest";
import { ADMIN } from "@/e2e/support/test-environment";
import { startHelpdesk } from "@/e2e/support/test-workspace";
import { runsList } from "./commands/runs-list";
import * as output from "./output";

vi.mock("./output", { spy: true });

test("runs list filters, and says when its limit left runs out", async () => {
  const { chat, server } = await startHelpdesk();
  for (const message of ["/refunds One", "Two", "Three"]) await chat(message);
  vi.stubEnv("SKILLYARD_URL", server.url);
  vi.stubEnv("SKILLYARD_API_KEY", ADMIN.key);

  await runsList.parseAsync(["--skill", "support/refunds@1", "--release", "draft"], { from: "user" });
  expect(output.print).toHaveBeenLastCalledWith(
    expect.stringMatching(/^ID .*\nrun_\w+ .* helpdesk +draft .* completed +refunds@1 +\/refunds One$/),
  );
  await runsList.parseAsync(["--limit", "2", "--json"], { from: "user" });
  expect(vi.mocked(output.printJson).mock.lastCall).toMatchObject([
    { items: [{ title: "Three" }, { title: "Two" }], more: true },
  ]);
});
