import { agentRouter } from "./routers/agent-router";
import { integrationRouter } from "./routers/integration-router";
import { peopleRouter } from "./routers/people-router";
import { runRouter } from "./routers/run-router";
import { skillRouter } from "./routers/skill-router";

export const router = { ...peopleRouter, ...skillRouter, ...integrationRouter, ...agentRouter, ...runRouter };

export type Router = typeof router;
