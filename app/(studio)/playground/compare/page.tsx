import type { Metadata } from "next";
import { Playground } from "@/components/playground/playground";

export const metadata: Metadata = { title: "Compare" };

export default function Page() {
  return <Playground compares />;
}
