import { readFileSync } from "node:fs";
import path from "node:path";
import { apply, collect } from "../support/api-helpers";
import { agentWith, calls, onBothBackEnds, SCRIPT_WAIT, stdoutOf, test } from "../support/script-test";
import { send } from "../support/studio-steps";
import { expect } from "../support/studio-test";

onBothBackEnds(() => {
  test("the script in zip-script.zip prints 12", async ({ page, api, model }) => {
    const zip = readFileSync(path.join(process.env.SKILLYARD_TEST_DATA, "import-cases/zip-script.zip"));
    const body = new File([zip], "zip-script.zip");
    await collect(api.skills.import({ params: { repository: "tools" }, query: {}, body }));
    await apply(api, agentWith("tools/zip-script"));
    model.replies.push(
      calls("activate_skill", { name: "zip-script" }),
      calls("run_skill_script", { skill: "zip-script", path: "scripts/price", args: ["far north", "--kg", "3"] }),
      (result) => ({ text: `It printed ${stdoutOf(result) ?? result}.` }),
    );
    await page.goto("/playground?agent=clerk");
    await send(page, "What is the postage?");
    await expect(page.getByRole("article", { name: "Reply" })).toHaveText("It printed 12.", SCRIPT_WAIT);
  });
});
