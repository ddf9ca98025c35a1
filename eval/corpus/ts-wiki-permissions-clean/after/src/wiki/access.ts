export interface Page {
  title: string;
  ownerId: string;
  restricted: boolean;
  readerGroup?: string;
}

export interface Viewer {
  id: string;
  /** Loaded from the directory once for each request. */
  groups(): Promise<ReadonlySet<string>>;
}

export async function mayRead(viewer: Viewer, page: Page): Promise<boolean> {
  if (!page.restricted || page.ownerId === viewer.id) return true;
  return page.readerGroup !== undefined && (await viewer.groups()).has(page.readerGroup);
}
