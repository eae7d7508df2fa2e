"use client";

import { useState } from "react";
import { useForm } from "react-hook-form";
import { client } from "@/components/shell/api";
import { Checkbox } from "@/components/ui/checkbox";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { signIn } from "./sign-in";
import { SubmitRow } from "./submit-row";

export function SetupForm({ token }: { token: string }) {
  const [withSample, setWithSample] = useState(true);
  const [adminExists, setAdminExists] = useState(false);
  const { register, handleSubmit, setError, formState } = useForm({
    defaultValues: { name: "", email: "", password: "" },
  });
  const submit = handleSubmit(async (admin) => {
    try {
      // The token is spent once this succeeds, so a second try goes on from the next step.
      if (!adminExists) await client.people.setUp({ ...admin, token });
      setAdminExists(true);
      await signIn(admin.email, admin.password);
      location.assign(withSample ? `/agents/${(await client.sample.install()).agent}` : "/skills");
    } catch (error) {
      setError("root", { message: errorMessage(error) });
    }
  });
  return (
    <form method="post" onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Name">
        <Input autoComplete="name" required autoFocus maxLength={100} {...register("name")} />
      </Field>
      <Field label="Email">
        <Input type="email" autoComplete="username" required {...register("email")} />
      </Field>
      <Field label="Password" hint="At least 8 characters.">
        <Input type="password" autoComplete="new-password" required minLength={8} {...register("password")} />
      </Field>
      <div className="rounded-lg border bg-subtle p-3">
        <Checkbox checked={withSample} onCheckedChange={setWithSample} label="Add the sample workspace" />
        <p className="mt-1 pl-6 text-muted text-xs">
          Five skills, a support agent and a sample helpdesk API. It works offline, with no API key.
        </p>
      </div>
      <SubmitRow formState={formState}>Create the admin</SubmitRow>
    </form>
  );
}
