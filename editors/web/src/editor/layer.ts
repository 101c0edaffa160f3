// Decorations that are replaced as a whole, and move with the text in between.

import { StateEffect, StateField, type Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

export class Layer {
  private readonly replace = StateEffect.define<DecorationSet>();

  readonly extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (set, { effects, changes }) =>
      effects.findLast((effect) => effect.is(this.replace))?.value ?? set.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, decorations: Range<Decoration>[]): void {
    view.dispatch({ effects: this.replace.of(Decoration.set(decorations, true)) });
  }
}

/** An empty span has no mark. */
export function mark(name: string, { from, to }: { from: number; to: number }) {
  return from < to ? [Decoration.mark({ class: name }).range(from, to)] : [];
}
