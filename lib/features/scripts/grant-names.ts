import { z } from "zod";
import { variableNameSchema } from "../integrations/program-schema";

export const grantKindSchema = z.enum(["host", "secret"]);

const WEB_PORTS = [80, 443];
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\p{N}_.-]+)(?::(\d{1,5}))?$/iu;

/** One spelling for each host: lower case, punycode, and an IP address in its usual form. */
function parseHost(written: string) {
  const [, name, digits] = HOST_AND_PORT.exec(written) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (!name || !URL.canParse(`http://${name}`) || port === 0 || (port ?? 0) > 65_535) return undefined;
  const hostname = new URL(`http://${name}`).hostname.replace(/\.$/, "");
  return hostname ? { hostname, port } : undefined;
}

export const hostSchema = z
  .string()
  .trim()
  .max(260)
  .transform((written, context) => {
    const host = parseHost(written);
    if (host) return host.port ? `${host.hostname}:${host.port}` : host.hostname;
    context.addIssue("Write a host or host:port, such as api.example.com, with no https://, path or wildcard");
    return z.NEVER;
  });

/** As a socket takes it. */
export const bareHostOf = (granted: string) => granted.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");

/** The grant that lets a script connect to this host and port. */
export function findHostGrant(granted: string[], host: string, port: number): string | undefined {
  const asked = parseHost(host.includes(":") && !host.startsWith("[") ? `[${host}]` : host)?.hostname;
  return granted.find((name) => asked && (name === `${asked}:${port}` || (name === asked && WEB_PORTS.includes(port))));
}

/** Read by the loader, an interpreter or a network library, or set by the sandbox. */
const RESERVED = [
  /^(PATH|HOME|USER|PWD|OLDPWD|SHELL|SHELLOPTS|ENV|IFS|CDPATH|GLOBIGNORE|POSIXLY_CORRECT|PS\d|PROMPT_COMMAND|ZDOTDIR)$/i,
  /^(TMPDIR|TMP|TEMP|TZ|TZDIR|LANG|LANGUAGE|LOCPATH|NLSPATH|HOSTALIASES|RES_OPTIONS|LOCALDOMAIN|VIRTUAL_ENV)$/i,
  /^(PSMODULEPATH|SSLKEYLOGFILE|CURL_HOME|WGETRC|_?JAVA_(TOOL_)?OPTIONS|WORK_DIR|_)$/i,
  /^(LD_|DYLD_|GLIBC_|GCONV_|MALLOC_|LC_|XDG_|SSL_CERT_|OPENSSL_|GIT_|SKILLYARD_)/i,
  /^(PYTHON|__PYVENV|NODE_|UV_|BASH|PERL|RUBY|DOTNET_|COMPLUS_|CORECLR_|POWERSHELL_)/i,
  /(_PROXY|_CA_BUNDLE|SKILL_(DIR|ROOT|PATH)|PLUGIN_ROOT|^__proto__)$/i,
];

export const secretVariableSchema = variableNameSchema.refine(
  (name) => !RESERVED.some((pattern) => pattern.test(name)),
  "That variable changes how programs start or connect. Choose a name of the script's own, such as CRM_TOKEN",
);

/** The kinds of credential whose stored secret is what a request sends. */
export const hasPlainSecret = (authType: string) => ["bearer", "header", "basic"].includes(authType);
