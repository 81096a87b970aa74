// The frame of the page: its views, its theme, and files that are dropped on it.
import { button, chooseFiles, iconButton } from './controls.ts';
import { DiffView } from './diff/view.ts';
import { fill, h } from './dom.ts';
import { icon } from './icons.ts';
import { KernelsView } from './kernels/view.ts';
import { PlaygroundView } from './playground/view.ts';
import { ReferenceView } from './reference/view.ts';
import { currentRoute, linkTo, type View, type ViewName } from './route.ts';

const kernels = new KernelsView();

const VIEWS: Readonly<Record<ViewName, { readonly title: string; create(): View }>> = {
  kernels: { title: 'Kernels', create: () => kernels },
  playground: { title: 'Playground', create: () => new PlaygroundView() },
  reference: { title: 'Reference', create: () => new ReferenceView() },
  diff: { title: 'Diff', create: () => new DiffView() },
};

const created = new Map<ViewName, View>();
const main = h('main');
const links = Object.entries(VIEWS).map(([name, { title }]) => h('a', { href: linkTo(name as ViewName) }, title));
let current: View = kernels;

function route(): void {
  const { view, parameters } = currentRoute();
  const name = (Object.hasOwn(VIEWS, view) ? view : 'kernels') as ViewName;
  current = created.get(name) ?? VIEWS[name].create();
  if (!created.has(name)) main.append(current.element);
  created.set(name, current);
  for (const each of created.values()) each.element.classList.toggle('away', each !== current);
  for (const link of links) link.ariaCurrent = link.hash === linkTo(name) ? 'page' : null;
  current.show(parameters);
}

function takeFiles(files: readonly File[]): void {
  if (current.take) {
    current.take(files);
  } else {
    location.hash = linkTo('kernels');
    kernels.take(files);
  }
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

function acceptDrops(): void {
  const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  const showDropping = (isOn: boolean): unknown => document.body.classList.toggle('dropping', isOn);
  addEventListener('dragover', (event) => {
    if (holdsFiles(event)) event.preventDefault();
    showDropping(holdsFiles(event));
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showDropping(false));
  addEventListener('drop', (event) => {
    showDropping(false);
    // The playground's editor takes text files itself.
    if (!holdsFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    takeFiles([...(event.dataTransfer as DataTransfer).files]);
  });
}

function focusSearch(event: KeyboardEvent): void {
  const origin = event.composedPath()[0] as HTMLElement;
  if (event.key !== '/' || origin.isContentEditable || origin.matches('input')) return;
  event.preventDefault();
  // The nearest one: that of the listing while the focus is there, else that of the table.
  const home = origin.closest('.function') ?? current.element;
  home.querySelector<HTMLInputElement>('input[type=search]')?.select();
}

fill(
  document.body,
  h(
    'header.top',
    h('span.brand', h('img', { src: 'icon.svg', alt: '' }), h('h1', 'gfxisa')),
    h('nav', { 'aria-label': 'Views' }, links),
    h('span.spacer'),
    button([icon('open'), h('span.minor', 'Open a file')], () => chooseFiles(takeFiles, true)),
    iconButton('theme', 'Switch between light and dark', switchTheme),
  ),
  main,
);
acceptDrops();
addEventListener('keydown', focusSearch);
addEventListener('hashchange', route);
route();
if (new URLSearchParams(location.search).has('key'))
  kernels.openServed(new URL(`file${location.search}`, location.href).href);
