export interface Page {
  title: string;
  ownerId: string;
  restricted: boolean;
}

export interface Viewer {
  id: string;
}

export function mayRead(viewer: Viewer, page: Page): boolean {
  return !page.restricted || page.ownerId === viewer.id;
}
