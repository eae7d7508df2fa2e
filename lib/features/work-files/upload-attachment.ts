import { z } from "zod";
import { describeError } from "@/lib/engine/describe-error";
import { workFileSchema } from "@/lib/engine/runtime/events";
import { describeFile } from "@/lib/engine/runtime/work-folder";
import { workPath } from "@/lib/engine/runtime/work-path";
import { badRequest, tooLarge } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { operation } from "@/lib/platform/operation/operation";
import { asUpload } from "@/lib/platform/upload";
import { on } from "../access/named-resources";
import { handleSchema } from "../field-schemas";
import { ATTACHMENT_LIMITS } from "./attachment-limits";

export const uploadAttachment = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/files",
    inputStructure: "detailed",
    summary: "Upload a file, whose ID your messages can attach for a day",
  },
  input: z.object({ params: z.object({ name: handleSchema }), body: z.file() }),
  output: workFileSchema.extend({ id: z.string() }),
  scopes: ["run"],
  permission: { name: "agent.run", check: (context, { params }) => on("agent", "run").check(context, params) },
  async handler({ context: { platform, actor }, input: { body } }) {
    const path = attachmentPath(body.name);
    const bytes = (await asUpload(body).receiveWhole(ATTACHMENT_LIMITS.fileBytes)) as Uint8Array<ArrayBuffer>;
    const file = { id: newId("fil"), ...describeFile(path, bytes) };
    await platform.database.write(async (tx) => {
      await tx.attachment.deleteMany({ where: { expiresAt: { lt: new Date() } } });
      const held = await tx.attachment.aggregate({ where: { ownerId: actor.id }, _sum: { size: true } });
      if ((held._sum.size ?? 0) + file.size > ATTACHMENT_LIMITS.dayBytes) {
        throw tooLarge(`One person may upload ${ATTACHMENT_LIMITS.dayBytes / 2 ** 20} MB of attachments in a day.`);
      }
      const expiresAt = new Date(Date.now() + 86_400_000);
      await tx.attachment.create({ data: { ...file, bytes, ownerId: actor.id, expiresAt }, select: { id: true } });
    });
    return file;
  },
});

function attachmentPath(name: string): string {
  try {
    return workPath(name);
  } catch (error) {
    throw badRequest(describeError(error));
  }
}
