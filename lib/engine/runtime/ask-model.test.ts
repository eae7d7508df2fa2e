import { expect, test } from "vitest";
import { makeStep, newConversation, scriptedModel } from "@/e2e/support/scripted-conversation";
import { ModelError } from "@/lib/engine/providers/model-error";

const refusing = (afterMilliseconds) => ({
  ...makeStep().model,
  doStream: () => Promise.reject(new ModelError("Slow down.", { kind: "retry", afterMilliseconds })),
});

test("a rate limit and an overload are tried again, as one request in the transcript", async () => {
  const { model } = await scriptedModel(
    [
      { status: 429, error: "Slow down" },
      { status: 529, error: "Overloaded" },
    ],
    "anthropic",
  );
  const chat = newConversation();
  expect(await chat.send(makeStep({ model }), "Hi")).toEqual({ status: "completed", text: "Done." });
  expect(chat.of("model.retrying")).toMatchObject([
    { attempt: 1 },
    { attempt: 2, reason: expect.stringContaining("Overloaded") },
  ]);
  expect(chat.of("model.requested")).toHaveLength(1);
});

test.each([
  [1, "Slow down. (tried 5 times)"],
  [3_600_000, "Slow down. (it asks for a wait of 3600 seconds)"],
])("a provider that keeps asking for %i ms ends the run", async (wait, error) => {
  expect(await newConversation().send(makeStep({ model: refusing(wait) }), "Hi")).toMatchObject({
    status: "failed",
    error,
  });
});

test("Stop ends the wait", async () => {
  const outcome = await newConversation().send(makeStep({ model: refusing(59_000) }), "Hi", {
    stopOn: "model.retrying",
  });
  expect(outcome.status).toBe("stopped");
});
