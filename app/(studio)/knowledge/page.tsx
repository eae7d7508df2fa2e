import { SourcesScreen } from "@/components/knowledge/sources-screen";

export const metadata = { title: "Knowledge" };

export default function KnowledgePage() {
  return <SourcesScreen />;
}
