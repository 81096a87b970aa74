// The style and the script that every page of the site carries.

export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2128, #dde3ea); --soft: light-dark(#59636e, #9aa5b1);
  --paper: light-dark(#fff, #14181d); --shade: light-dark(#f4f6f8, #1d232b); --rule: light-dark(#dde2e7, #313a45);
  --link: light-dark(#0b5cad, #79b8ff); --modifier: light-dark(#8a4b08, #e3b341); --mono: ui-monospace, Menlo, Consolas, monospace }
* { box-sizing: border-box }
[hidden] { display: none !important }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
a { color: var(--link); text-decoration: none }
a:hover { text-decoration: underline }
nav { position: fixed; inset: 0 auto 0 0; width: 13rem; padding: 1rem; overflow: auto; background: var(--shade); border-right: 1px solid var(--rule) }
nav a { display: block; padding: .1rem .3rem; color: var(--ink) }
nav .home { margin-bottom: .6rem; color: var(--link) }
input { width: 100%; padding: .4rem .5rem; font: inherit; color: inherit; background: var(--paper); border: 1px solid var(--rule); border-radius: 6px }
output { display: block; min-height: 1.6rem; padding: .2rem .3rem; font-size: .8rem; color: var(--soft) }
main { margin-left: 13rem; padding: 1rem 2rem 4rem; max-width: 84rem }
main.index { margin: auto; max-width: 64rem }
.index td:first-child, .index td a { white-space: nowrap }
h1 { font-size: 1.7rem }
h2 { margin: 2.2rem 0 .3rem; padding-bottom: .2rem; border-bottom: 2px solid var(--rule) }
h3 { margin: 0; scroll-margin-top: 1rem; font: 600 1.05rem var(--mono); overflow-wrap: anywhere }
p { margin: .5rem 0; max-width: 52rem }
code, pre, .listing { font-family: var(--mono); font-size: .86rem }
pre { margin: .5rem 0; padding: .5rem .7rem; overflow: auto; background: var(--shade); border-radius: 6px }
article { padding: .9rem 0; border-bottom: 1px solid var(--rule); overflow-x: auto; content-visibility: auto; contain-intrinsic-size: auto 14rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; margin: .5rem 0 }
dt { color: var(--soft) }
dd { margin: 0 }
table { margin: .7rem 0; border-collapse: collapse }
th { text-align: left; color: var(--soft); font-weight: 600 }
td, th { padding: .2rem .9rem .2rem .4rem; vertical-align: top; border-bottom: 1px solid var(--rule) }
.listing { width: 100%; table-layout: fixed }
.listing td:nth-child(2) { width: 37% }
.listing td:first-child { width: 34%; overflow-wrap: anywhere }
.listing td:first-child a { color: var(--ink); font-weight: 600 }
.listing td:last-child a { color: var(--modifier) }
.listing a[href^="#tag-"] { color: var(--soft) }
.listing tr:hover { background: var(--shade) }
.searching section > p, .searching h1 { display: none }
aside { position: fixed; top: 1rem; right: 1rem; width: min(36rem, 100vw - 2rem); max-height: calc(100vh - 2rem); padding: 1rem 1.2rem; overflow: auto;
  background: var(--paper); border: 1px solid var(--rule); border-radius: 10px; box-shadow: 0 6px 30px #0004 }
aside pre { white-space: pre-wrap }
aside table { font-size: .85rem }
aside button { float: right; font-size: 1.4rem; line-height: 1; color: var(--soft); background: none; border: 0; cursor: pointer }
@media (max-width: 50rem) {
  nav { position: static; width: auto; border: 0 }
  nav a { display: inline-block }
  main { margin: 0; padding: 1rem }
  .listing td { display: block; width: auto !important; padding: 0 .4rem; border: 0 }
  .listing tr { display: block; padding: .3rem 0; border-bottom: 1px solid var(--rule) }
  aside { top: auto; bottom: 1rem; max-height: 65vh }
}
`;

/** A link in a row opens its meaning beside the rows. The search keeps what holds every word, in names or prose. */
export const SCRIPT = `
const [search, found, panel] = ['search', 'found', 'panel'].map((id) => document.getElementById(id));
const entryOf = (link) => document.getElementById(link.hash.slice(1)).parentElement;
let items;
function filter() {
  items ??= [...document.querySelectorAll('.listing tr, article, section > table:not(.listing) tr')].map((node) => {
    const link = node.querySelector('a');
    const parts = [...node.children, ...(link ? entryOf(link).querySelectorAll('p, dd code') : [])];
    return { node, isRow: link !== null, text: parts.map((part) => part.textContent).join(' ').toLowerCase() };
  });
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const sections = new Set();
  let rows = 0;
  for (const { node, isRow, text } of items) {
    const shown = words.every((word) => text.includes(word));
    if (node.hidden === shown) node.hidden = !shown;
    if (shown) sections.add(node.closest('section'));
    if (shown && isRow) rows++;
  }
  for (const section of document.querySelectorAll('section')) section.hidden = words.length > 0 && !sections.has(section);
  for (const link of document.querySelectorAll('nav a:not(.home)')) link.hidden = entryOf(link).hidden;
  document.body.classList.toggle('searching', words.length > 0);
  found.value = words.length === 0 ? '' : sections.size === 0 ? 'Nothing found' : rows === 1 ? '1 row' : rows + ' rows';
  scrollTo(0, 0);
}
search.addEventListener('input', filter);
if (search.value) filter();
addEventListener('click', (event) => {
  const link = event.target.closest('.listing a');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    const copies = [...entryOf(link).children].map((node) => node.cloneNode(true));
    copies[0].removeAttribute('id');
    panel.lastChild.replaceChildren(...copies);
    panel.hidden = false;
    panel.scrollTop = 0;
  } else if (!panel.lastChild.contains(event.target) && event.target !== panel) panel.hidden = true;
});
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') panel.hidden = true;
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.select();
});
`;
