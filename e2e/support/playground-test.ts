import type { Page } from "@playwright/test";
import type { ApiClient } from "@/lib/api/client";
import { apply, publish, skillText } from "./api-helpers";
import { startCrmServer } from "./crm-server";
import { type ScriptedReply, startScriptedOpenAI } from "./scripted-openai";
import { test as base, expect } from "./studio-test";

type Reply = ScriptedReply | Promise<ScriptedReply>;

const TOKEN = "crm-test-token";

export const test = base.extend<{
  crm: Awaited<ReturnType<typeof startCrmServer>>;
  /** Gives the replies pushed to `replies`, in order. */
  model: Awaited<ReturnType<typeof startScriptedOpenAI>> & { replies: Reply[] };
}>({
  async crm({ api }, use) {
    const crm = await startCrmServer({ token: TOKEN });
    await apply(
      api,
      { kind: "Repository", name: "shop" },
      { kind: "Integration", name: "crm", type: "openapi", document: crm.document },
      {
        kind: "IntegrationConfig",
        integration: "crm",
        name: "test",
        url: crm.url,
        auth: { type: "bearer", token: TOKEN },
      },
    );
    await use(crm);
    await crm.close();
  },
  async model({ api }, use) {
    const replies: Reply[] = [];
    const server = await startScriptedOpenAI(() => replies.shift() ?? { text: "Done." });
    await apply(api, {
      kind: "Model",
      name: "scripted",
      provider: "openai-compatible",
      baseUrl: server.url,
      model: "m",
    });
    await use({ ...server, replies });
    await server.close();
  },
});

export async function createShopAgent(api: ApiClient, model: string) {
  await publish(api, "shop", {
    "refunds/SKILL.md": skillText("refunds", {
      body: "Refund **within** 30 days.",
      tools: "crm.lookup_order crm.refund",
    }),
    "billing/SKILL.md": skillText("billing", { tools: "crm.search_articles" }),
    "greetings/SKILL.md": skillText("greetings"),
  });
  const skills = [
    { ref: "shop/refunds", bindings: { "crm.lookup_order": "test", "crm.refund": "test" } },
    { ref: "shop/billing" },
    { ref: "shop/greetings" },
  ];
  const steps = [{ name: "answer", model, instructions: "Help the customer.", skills }];
  await apply(api, { kind: "Agent", name: "shop", suggestedPrompts: ["How do refunds work?"], steps });
}

export function partsOf(page: Page) {
  const box = page.getByRole("textbox", { name: "Message" });
  return {
    box,
    async pick(field: string, option: string | RegExp) {
      await page.getByRole("button", { name: field, exact: true }).click();
      await page.getByRole("option", { name: option }).click();
    },
    log: page.getByRole("log", { name: "Conversation" }),
    trace: page.getByRole("region", { name: "Trace", exact: true }),
    details: page.getByRole("region", { name: "Trace details" }),
    skill: (name: string) => page.getByRole("region", { name: "Skill states" }).getByRole("listitem", { name }),
    call: (name: string) => page.getByRole("group", { name: `Tool call ${name}` }).last(),
    async send(text: string) {
      await expect(page.getByRole("button", { name: "Send" })).toBeVisible();
      await box.fill(text);
      await box.press("Enter");
      await expect(box).toHaveValue("");
    },
  };
}

export const ACTIVATE = { toolCalls: [{ name: "activate_skill", input: { name: "refunds" } }] };
export const REFUND = { toolCalls: [{ name: "crm__refund", input: { orderId: "A-1042", amount: 42.5 } }] };

export { expect };
