import { startServer } from "@/lib/api/server";
import { readSettings } from "@/lib/platform/settings";

// The server without its pages, as a process of its own that a test can kill.
console.log(`running at ${(await startServer(readSettings(process.env), "none")).url}`);
