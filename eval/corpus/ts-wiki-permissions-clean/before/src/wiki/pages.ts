import { mayRead, type Page, type Viewer } from "./access";

export interface PageIndex {
  byTitle(title: string): Promise<Page | undefined>;
  matching(words: string): Promise<Page[]>;
}

export async function openPage(index: PageIndex, viewer: Viewer, title: string): Promise<Page | undefined> {
  const page = await index.byTitle(title);
  return page && mayRead(viewer, page) ? page : undefined;
}

export async function searchPages(index: PageIndex, viewer: Viewer, words: string): Promise<Page[]> {
  const pages = await index.matching(words);
  return pages.filter((page) => mayRead(viewer, page));
}
