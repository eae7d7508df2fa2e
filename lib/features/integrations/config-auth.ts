import { z } from "zod";
import type { Auth } from "@/lib/engine/connectors/types";
import { addressSchema, headerSecretSchema, secretSchema, textSchema } from "../field-schemas";

/** Where an authorization server sends the person back to. */
export const OAUTH_RETURN_PATH = "/oauth/callback";

export const clientIdSchema = z
  .string()
  .max(2000)
  .regex(/^[ -~]+$/, "Enter the client ID, as one line of plain ASCII characters");

export const scopeSchema = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[ -~]*$/, "Write the scopes on one line, with spaces between them")
  .optional();

export const authSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("none") }),
  z.strictObject({ type: z.literal("bearer"), token: headerSecretSchema }),
  z.strictObject({
    type: z.literal("header"),
    name: z.string().regex(/^[\w-]{1,100}$/, "Must be a header name, such as X-API-Key"),
    value: headerSecretSchema,
  }),
  z.strictObject({ type: z.literal("basic"), username: textSchema(500), password: secretSchema }),
  z.strictObject({
    type: z.literal("oauth"),
    clientId: clientIdSchema.optional().describe("Without one, Skillyard registers itself"),
    clientSecret: headerSecretSchema,
    scope: scopeSchema,
  }),
  z.strictObject({
    type: z.literal("client_credentials"),
    tokenUrl: addressSchema,
    clientId: clientIdSchema,
    clientSecret: headerSecretSchema,
    scope: scopeSchema,
    secretInBody: z.boolean().optional().describe("For a token endpoint that does not take HTTP Basic"),
  }),
]);

export const authTypeSchema = z.enum(authSchema.options.map(({ shape }) => shape.type.value));

export type AuthInput = z.infer<typeof authSchema>;

export function splitAuth(auth: AuthInput): { name: string | null; secret: string | null | undefined } {
  switch (auth.type) {
    case "none":
      return { name: null, secret: null };
    case "bearer":
      return { name: null, secret: auth.token };
    case "header":
      return { name: auth.name, secret: auth.value };
    case "basic":
      return { name: auth.username, secret: auth.password };
    case "oauth":
    case "client_credentials":
      return { name: auth.clientId ?? null, secret: auth.clientSecret };
  }
}

/** The same, where a secret that is left out clears the stored one. */
export function keepingNoSecret(auth: AuthInput): AuthInput {
  if (auth.type === "none") return auth;
  if (auth.type === "bearer") return { token: null, ...auth };
  if (auth.type === "header") return { value: null, ...auth };
  if (auth.type === "basic") return { password: null, ...auth };
  return { clientSecret: null, ...auth };
}

/** For the types whose stored secret is what is sent. */
export function joinAuth(type: string, name: string | null, secret: string): Auth {
  if (type === "bearer") return { type, token: secret };
  if (type === "header") return { type, name: name ?? "", value: secret };
  if (type === "basic") return { type, username: name ?? "", password: secret };
  return { type: "none" };
}
