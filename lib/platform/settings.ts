import { homedir } from "node:os";
import path from "node:path";
import { z } from "zod";

const address = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" });

const environmentSchema = z
  .object({
    PORT: z.coerce.number("must be a port number").int().min(0).max(65_535).default(3000),
    SKILLYARD_HOST: z.string().default("127.0.0.1"),
    SKILLYARD_DATA_DIR: z.string().default(path.join(homedir(), ".skillyard")),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, "must be a postgresql:// address; leave it unset for SQLite")
      .optional(),
    SKILLYARD_SECRET: z.string().optional(),
    SKILLYARD_URL: address.optional(),
    SKILLYARD_SANDBOX: z.enum(["auto", "native", "portable"], "must be auto, native or portable").default("auto"),
    SKILLYARD_EMBEDDINGS: z.enum(["off", "local"], "must be off or local").default("off"),
    SKILLYARD_EMBEDDINGS_DIR: z.string().optional(),
    // Other programs read it too, so a bad one stops the download and not the server.
    HF_ENDPOINT: z.string().default("https://huggingface.co"),
    SKILLYARD_ADMIN_EMAIL: z.string().optional(),
    SKILLYARD_ADMIN_PASSWORD: z.string().optional(),
    SKILLYARD_ADMIN_KEY: z.string().optional(),
    SKILLYARD_OIDC_ISSUER: address.optional(),
    SKILLYARD_OIDC_CLIENT_ID: z.string().optional(),
    SKILLYARD_OIDC_CLIENT_SECRET: z.string().optional(),
    SKILLYARD_OIDC_NAME: z.string().default("single sign-on"),
    SKILLYARD_OIDC_GROUPS_CLAIM: z.string().default("groups"),
    SKILLYARD_OIDC_SCOPE: z.string().default("openid email profile"),
    SKILLYARD_OIDC_DOMAINS: z.string().default(""),
  })
  .superRefine((env, context) => {
    const together = ["SKILLYARD_OIDC_ISSUER", "SKILLYARD_OIDC_CLIENT_ID", "SKILLYARD_OIDC_CLIENT_SECRET"] as const;
    if (!together.some((name) => env[name])) return;
    for (const name of together.filter((name) => !env[name])) {
      context.addIssue({ code: "custom", path: [name], message: "is required for single sign-on" });
    }
  })
  .refine((env) => !env.DATABASE_URL || env.SKILLYARD_SECRET, {
    path: ["SKILLYARD_SECRET"],
    message: "is required with PostgreSQL, so that every server has the same key",
  });

export function readSettings(environment: Record<string, string | undefined>) {
  const parsed = environmentSchema.safeParse(Object.fromEntries(Object.entries(environment).filter(([, v]) => v)));
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
  }
  const env = parsed.data;
  return {
    port: env.PORT,
    host: env.SKILLYARD_HOST,
    dataDir: path.resolve(env.SKILLYARD_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    secret: env.SKILLYARD_SECRET,
    publicOrigin: env.SKILLYARD_URL && new URL(env.SKILLYARD_URL).origin,
    sandbox: env.SKILLYARD_SANDBOX,
    embeddings: { source: env.SKILLYARD_EMBEDDINGS, folder: env.SKILLYARD_EMBEDDINGS_DIR, hub: env.HF_ENDPOINT },
    admin: { email: env.SKILLYARD_ADMIN_EMAIL, password: env.SKILLYARD_ADMIN_PASSWORD, key: env.SKILLYARD_ADMIN_KEY },
    sso: env.SKILLYARD_OIDC_ISSUER
      ? {
          issuer: env.SKILLYARD_OIDC_ISSUER,
          clientId: env.SKILLYARD_OIDC_CLIENT_ID,
          clientSecret: env.SKILLYARD_OIDC_CLIENT_SECRET,
          name: env.SKILLYARD_OIDC_NAME,
          groupsClaim: env.SKILLYARD_OIDC_GROUPS_CLAIM,
          scope: env.SKILLYARD_OIDC_SCOPE,
          domains: env.SKILLYARD_OIDC_DOMAINS.toLowerCase()
            .split(/[\s,@]+/)
            .filter(Boolean),
        }
      : undefined,
  };
}

export type Settings = ReturnType<typeof readSettings>;
export type SsoSettings = NonNullable<Settings["sso"]>;
