import { catchError, distinctUntilChanged, map, type Observable, of, switchMap } from "rxjs";

export interface StationApi {
  search(prefix: string): Observable<string[]>;
}

/** What the list under the "From" box shows, given the box's text as it is typed. */
export function stationSuggestions(
  typed$: Observable<string>,
  api: StationApi,
  report: (error: unknown) => void = console.error,
): Observable<string[]> {
  return typed$.pipe(
    map((text) => text.trim()),
    distinctUntilChanged(),
    switchMap((prefix) => {
      if (prefix.length < 2) return of([]);
      return api.search(prefix).pipe(
        catchError((error: unknown) => {
          report(error);
          return of([]);
        }),
      );
    }),
  );
}
