// The LSP client turns the server's Markdown into HTML, which may quote the user's comments.

import { make } from '../dom';

const TAGS = 'p br hr pre code span em strong ul ol li table thead tbody tr th td'.split(' ');
const TOKEN_CLASSES = /^tok-\w+( tok-\w+)*$/;

function copy(node: Node): (Node | string)[] {
  if (node instanceof Text) return [node.data];
  if (!(node instanceof Element)) return [];
  const children = [...node.childNodes].flatMap(copy);
  if (!TAGS.includes(node.localName)) return children;
  const element = document.createElement(node.localName);
  const classes = node.getAttribute('class') ?? '';
  if (TOKEN_CLASSES.test(classes)) element.className = classes;
  element.append(...children);
  return [element];
}

/** Builds it anew from its text and plain formatting: no link, picture or attribute gets through. */
export function sanitize(html: string): string {
  const inert = make('template', { innerHTML: html });
  return make('div', {}, ...[...inert.content.childNodes].flatMap(copy)).innerHTML;
}
