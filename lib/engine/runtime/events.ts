import { z } from "zod";

/** Estimated tokens in one model request, by where they come from. */
export const tokenBreakdownSchema = z.object({
  instructions: z.number(),
  catalog: z.number(),
  skills: z.number(),
  tools: z.number(),
  messages: z.number(),
});

/** Hashes of a request's parts. `messages` is the head of a chain, so the size is fixed. */
export const storedRequestSchema = z.object({ system: z.string(), tools: z.string(), messages: z.string() });

export const skillStateSchema = z.object({
  skill: z.string(),
  version: z.number().nullable(),
  /** `manual` skills are left out of the catalog and answer only to `/name`. */
  state: z.enum(["withheld", "manual", "advertised", "active"]),
  reason: z.string().optional(),
});

/** One version of a file in a conversation's work folder. */
export const workFileSchema = z.object({ path: z.string(), hash: z.string(), size: z.number() });

export const runInputSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("message"), text: z.string(), files: z.array(workFileSchema).optional() }),
  z.object({ kind: z.literal("tool"), step: z.string(), tool: z.string(), input: z.unknown() }),
]);

/** Tokens as the provider counted them, and US dollars by the model's prices. Null where either is not known. */
export const usageSchema = z.object({
  /** Includes the cached ones. */
  input: z.number().nullable(),
  cached: z.number().nullable(),
  output: z.number().nullable(),
  cost: z.number().nullable(),
});

/** From a tool's name to the text that it gives in place of being called. */
export const cannedSchema = z.record(z.string().max(300), z.string().max(200_000));

export const runOutcomeSchema = z.object({
  status: z.enum(["completed", "failed", "stopped", "waiting"]),
  text: z.string(),
  error: z.string().optional(),
  /** Of all the run's model calls. */
  usage: usageSchema.optional(),
});

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const step = z.string();
/** `name` is the readable one (`crm.lookup_order`), never the provider's. */
const call = { step, callId: z.string(), name: z.string() };

export const runEventSchema = z.discriminatedUnion("type", [
  event("run.started", {
    runId: z.string(),
    conversationId: z.string(),
    /** Null when the draft ran. */
    release: z.number().nullable(),
    input: runInputSchema,
    canned: cannedSchema.optional(),
  }),
  event("step.started", {
    step,
    model: z.string(),
    rehearsal: z.boolean(),
    skills: z.array(skillStateSchema),
    /** Skills past the catalog budget, which only `search_skills` reaches. They are not in `skills`. */
    searchable: z.number(),
  }),
  event("model.requested", {
    step,
    request: storedRequestSchema,
    tokens: tokenBreakdownSchema,
    /** What the same request would cost with every skill preloaded. */
    tokensIfAllPreloaded: z.number(),
  }),
  /** Part of the reply, which is the last step's text. */
  event("text.delta", { text: z.string() }),
  /** Text of an earlier step. */
  event("step.delta", { step, text: z.string() }),
  event("model.responded", { step, finishReason: z.string(), usage: usageSchema }),
  /** The provider was busy, and the request is sent again after `seconds`. */
  event("model.retrying", { step, attempt: z.number(), seconds: z.number(), reason: z.string() }),
  /** Earlier messages gave way to a summary. `before` and `after` are the request's estimated tokens. */
  event("conversation.compacted", {
    step,
    before: z.number(),
    after: z.number(),
    summary: z.string(),
    /** The active skills, which stay word for word. */
    kept: z.array(z.string()),
    usage: usageSchema,
  }),
  event("skill.activated", {
    step,
    skill: z.string(),
    version: z.number(),
    by: z.enum(["model", "person", "preload", "rerun"]),
    tokens: z.number(),
    tools: z.array(z.string()),
  }),
  event("skill.withdrawn", { step, skill: z.string(), version: z.number(), reason: z.string() }),
  event("tool.called", { ...call, input: z.unknown(), by: z.enum(["model", "person"]) }),
  event("approval.requested", { ...call, input: z.unknown() }),
  event("approval.answered", { ...call, approve: z.boolean() }),
  event("tool.result", {
    ...call,
    output: z.string(),
    isError: z.boolean(),
    /** The HTTP request, with the config's address and credential masked. */
    request: z.string().optional(),
    /** Of `run_skill_script`. `problems` name a limit that was reached, or what was missing. */
    script: z.object({ exitCode: z.number().nullable(), problems: z.array(z.string()) }).optional(),
    /** The tool was not called: a tester wrote this result. */
    canned: z.literal(true).optional(),
    /** The config whose sign-in has ended. Once it is connected again, the call can succeed. */
    reconnect: z.object({ integration: z.string(), config: z.string() }).optional(),
  }),
  /** A script or the model changed the work folder. It comes before the result of that call. */
  event("files.written", { step, files: z.array(workFileSchema), removed: z.array(z.string()) }),
  /** Something that changed what the model sees, in a sentence for the trace. */
  event("notice", { step, message: z.string() }),
  event("step.finished", { step }),
  event("run.finished", runOutcomeSchema.shape),
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type RunInput = z.infer<typeof runInputSchema>;
export type RunOutcome = z.infer<typeof runOutcomeSchema>;
export type SkillState = z.infer<typeof skillStateSchema>;
export type StoredRequest = z.infer<typeof storedRequestSchema>;
export type TokenBreakdown = z.infer<typeof tokenBreakdownSchema>;
export type Usage = z.infer<typeof usageSchema>;
export type WorkFile = z.infer<typeof workFileSchema>;
