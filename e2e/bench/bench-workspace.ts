import { createApiClient } from "@/lib/api/client";
import { openPlatform, type Platform } from "@/lib/platform/platform";
import { readSettings } from "@/lib/platform/settings";
import { apply, collect, zipOf } from "../support/api-helpers";
import { startBuiltServer } from "../support/built-server";
import { ADMIN, createTestEnvironment } from "../support/test-environment";
import { madeUpSkills, skillName } from "./made-up-skills";
import { time } from "./measure";

export type BenchWorkspace = Awaited<ReturnType<typeof startBenchWorkspace>>;

export async function startEmptyServer() {
  const { env, remove } = await createTestEnvironment();
  let server = await startBuiltServer(env);
  const request = async (path: string, init?: RequestInit) => {
    const response = await fetch(server.url + path, {
      ...init,
      headers: { authorization: `Bearer ${ADMIN.key}`, "content-type": "application/json" },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    return text;
  };
  const api = createApiClient({ origin: () => server.url, apiKey: ADMIN.key });
  return {
    api,
    request,
    server: () => server,
    importZip: (repository: string, zip: Buffer) =>
      collect(api.skills.import({ params: { repository }, query: {}, body: new File([zip], "skills.zip") })),
    /** The time from launch to ready. */
    async restart() {
      await server.stop();
      return time(async () => (server = await startBuiltServer(env)));
    },
    /** For measuring inside the server: opens its workspace in this process, while it is stopped. */
    async inProcess<Result>(work: (platform: Platform) => Promise<Result>) {
      await server.stop();
      const platform = await openPlatform(readSettings(env), server.url);
      try {
        return await work(platform);
      } finally {
        await platform.close();
        server = await startBuiltServer(env);
      }
    },
    close: () => server.stop().then(remove),
  };
}

/** The production build with this many skills, all attached to one released agent. */
export async function startBenchWorkspace(skills: number, modelUrl: string) {
  const workspace = await startEmptyServer();
  const zip = zipOf(madeUpSkills(skills));
  const importTime = await time(() => workspace.importZip("bench", zip));
  const attachments = Array.from({ length: skills }, (_, index) => ({ ref: `bench/${skillName(index)}` }));
  const applyTime = await time(async () => {
    await apply(
      workspace.api,
      { kind: "Model", name: "main", provider: "openai-compatible", baseUrl: modelUrl, model: "scripted" },
      { kind: "Agent", name: "bench", steps: [{ name: "answer", model: "main", skills: attachments }] },
      { kind: "Agent", name: "small", steps: [{ name: "answer", model: "main", skills: attachments.slice(0, 10) }] },
    );
    await workspace.api.agents.release({ name: "bench" });
  });
  return { ...workspace, skills, size: skills.toLocaleString("en-US"), importTime, applyTime };
}
