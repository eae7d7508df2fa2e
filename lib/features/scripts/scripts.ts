import path from "node:path";
import { Sandbox } from "@/lib/engine/sandbox/sandbox";
import type { ScriptCall, ScriptResult } from "@/lib/engine/sandbox/types";
import { logError } from "@/lib/platform/log";
import { viewWorkspace } from "@/lib/platform/operation/context";
import type { Platform } from "@/lib/platform/platform";
import { type StoredVersion, snapshotOfVersion } from "../skills/stored-version";
import { unsafeFindGrants } from "./find-grants";
import { checkPythonEnvironment } from "./python-environment";
import { removeSecrets } from "./remove-secrets";
import { accessFrom } from "./script-access";
import { limitsOf, scriptSettingsOf } from "./script-settings";

/** Long enough for the first requests to have the machine to themselves. A script that comes sooner starts the test. */
const SELF_TEST_DELAY_MS = 5000;

type Content = Pick<StoredVersion, "digest" | "files" | "draftId"> & { skillId?: string };

/** Runs a skill's scripts in the sandbox, under the workspace's limits and with the grants of that exact content. */
export class Scripts {
  #sandbox?: Sandbox;
  #selfTest?: NodeJS.Timeout;

  constructor(readonly platform: Platform) {}

  #open(): Sandbox {
    const { dataDir, sandbox: backEnd } = this.platform.settings;
    this.#sandbox ??= new Sandbox({ cacheDir: path.join(dataDir, "sandbox"), backEnd, privateDirs: [dataDir] });
    return this.#sandbox;
  }

  selfTestSoon(): void {
    const test = () => this.status().catch((error) => logError("The sandbox's self-test", error));
    this.#selfTest = setTimeout(test, SELF_TEST_DELAY_MS).unref();
  }

  status() {
    return this.#open().status();
  }

  prepare(name: string, content: Content): void {
    this.#settingFor(name, content)
      .then(({ setting }) => this.#open().warm(setting))
      // The run that follows meets the same fault, and reports it.
      .catch(() => undefined);
  }

  async run(name: string, content: Content, call: ScriptCall): Promise<ScriptResult> {
    const { setting, secrets, missed } = await this.#settingFor(name, content, call.withoutGrants);
    const result = removeSecrets(await this.#open().run({ ...call, ...setting }), call.work, secrets);
    return { ...result, problems: [...result.problems, ...missed] };
  }

  async #settingFor(name: string, content: Content, withoutGrants = false) {
    const { platform } = this;
    const { skillId, digest, draftId } = content;
    const native = (await this.status()).backEnd === "native";
    const view = await viewWorkspace(platform);
    const settings = scriptSettingsOf(await view.db.workspace.findUniqueOrThrow({ where: { id: 1 } }));
    const grants = skillId && !draftId && !withoutGrants ? await unsafeFindGrants(view, { skillId, digest }) : [];
    const { access, secrets } = accessFrom(platform, native ? grants.filter(({ suspended }) => !suspended) : []);
    // The folder may have changed since it was saved, or be another on this server.
    const python =
      native && settings.pythonEnvironment
        ? await checkPythonEnvironment(settings.pythonEnvironment, platform.settings.dataDir)
        : undefined;

    const setting = {
      skill: { name, digest, ...snapshotOfVersion(view.db, content) },
      limits: limitsOf(settings),
      access: native ? { ...access, pythonEnvironment: python?.folder } : undefined,
    };
    const missed = [
      python?.fault && "The Python environment in Settings cannot be used, so the script ran without it.",
      ...(native
        ? grants.map(({ name, suspended }) => suspended && `The grant of ${name} is suspended. ${suspended}`)
        : [grants.length > 0 && "This version's hosts and secrets have no effect in the portable sandbox."]),
    ];
    return { setting, secrets, missed: missed.filter((note) => typeof note === "string") };
  }

  async close(): Promise<void> {
    clearTimeout(this.#selfTest);
    await this.#sandbox?.close();
  }
}
