// The state in the URL: `#view?name=value`. A browser never sends that part to a server.

export type ViewName = 'kernels' | 'playground' | 'reference' | 'diff';
export type Parameters = Readonly<Record<string, string | undefined>>;

export interface View {
  readonly element: HTMLElement;
  /** Called when a link or the user has changed the URL. Without parameters, the view stays as it was. */
  show(parameters: Parameters): void;
  /** Takes files that were dropped on it. */
  take?(files: readonly File[]): void;
}

export function linkTo(view: ViewName, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `#${view}?${new URLSearchParams(given)}` : `#${view}`;
}

export function currentRoute(): { view: string; parameters: Parameters } {
  const [, view, query] = /^#?([^?]*)(.*)/.exec(location.hash) as string[];
  return { view: view || 'kernels', parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Notes a view's state, without a new entry in the history. */
export function remember(view: ViewName, parameters: Parameters): void {
  if (currentRoute().view === view) history.replaceState(null, '', linkTo(view, parameters));
}
