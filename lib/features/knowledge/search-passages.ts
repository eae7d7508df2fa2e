import { z } from "zod";
import { PASSAGES_SHOWN } from "@/lib/engine/runtime/search-knowledge-tool";
import { operation } from "@/lib/platform/operation/operation";
import { itemsOf } from "../field-schemas";
import { onSource, sourceInput } from "./find-source";
import { searchSource } from "./search-source";
import { passageSchema } from "./stored-document";

export const searchPassages = operation({
  route: { method: "GET", path: "/knowledge/{name}/search", summary: "The passages that a model's search would get" },
  input: sourceInput.extend({
    q: z.string().max(1000),
    limit: z.coerce.number<number>().int().min(1).max(50).default(PASSAGES_SHOWN),
  }),
  output: itemsOf(passageSchema.extend({ document: z.string() })),
  permission: onSource("use"),
  handler: async ({ context, input: { q, limit }, subject: source }) => ({
    items: await searchSource(context.platform, source.id, q, limit),
  }),
});
