import { SourceScreen } from "@/components/knowledge/source-screen";

type Props = { params: Promise<{ name: string }> };

export const generateMetadata = async ({ params }: Props) => ({ title: (await params).name });

export default async function SourcePage({ params }: Props) {
  return <SourceScreen name={(await params).name} />;
}
