import { distinctUntilChanged, map, type Observable, switchMap } from "rxjs";

export interface StationApi {
  search(prefix: string): Observable<string[]>;
}

/** What the list under the "From" box shows, given the box's text as it is typed. */
export function stationSuggestions(typed$: Observable<string>, api: StationApi): Observable<string[]> {
  return typed$.pipe(
    map((text) => text.trim()),
    distinctUntilChanged(),
    switchMap((prefix) => api.search(prefix)),
  );
}
