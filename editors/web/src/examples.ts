// The menu's examples: a file of docs/examples each, where to open it, and what to look at.

import { workFrom, type Outlook, type Work } from './work';

export interface Example {
  group: string;
  title: string;
  note: string;
  work: Work;
}

type Entry = [path: string, title: string, outlook: Partial<Outlook>, note: string];

const FIRST_STEPS: Entry[] = [
  [
    'matmul.toy',
    'A matrix product',
    {},
    'Press Run. Move the cursor through the source to see the IR that each expression becomes, ' +
      'and go down the stages to watch it lowered. Then change `<3, 2>` to `<2, 3>`, and take ' +
      'the fix that is offered.',
  ],
  [
    'shapes.toy',
    'Generic functions',
    { stage: 'toy-shape-inference', view: 'diff' },
    'Hover over `gram` to see its two instances. The line above its `def` says which one the ' +
      'hints follow, and a click goes to the other. The diff shows each `*` become a shape.',
  ],
  [
    'layers.toy',
    'A network of two layers',
    { stage: 'toy-shape-inference', view: 'graph' },
    'After inlining, the structs are gone and the network is one graph. Click an op to find ' +
      'its source, or go back to `input` to see the functions that it came from.',
  ],
];

const CHAPTERS: Entry[] = [
  [
    'chapters/2-emit.toy',
    '2. Emitting MLIR',
    {},
    'Move the cursor through the source: each expression lights up its one operation. Only the ' +
      'constants have shapes yet; `*` is an unknown one. In the graph, a value is an edge and a ' +
      'function is a box.',
  ],
  [
    'chapters/3-rewrite.toy',
    '3. Rewrite patterns',
    { stage: 'canonicalize', step: 1, view: 'diff' },
    'Go through the steps of `canonicalize`: two reshapes and two transposes vanish, one rule at ' +
      'a time. After step 3 the inner transpose is still there. A later step erases it, since ' +
      'nothing uses it.',
  ],
  [
    'chapters/4-shapes.toy',
    '4. Inlining and shape inference',
    { stage: 'toy-shape-inference', step: 1, view: 'graph' },
    '`square` is called with two shapes, so its body cannot have one until `inline` has given ' +
      'each call a copy. Go through the steps: the shapes spread down the edges, an op at a time.',
  ],
  [
    'chapters/5-loops.toy',
    '5. Lowering to affine loops',
    { stage: 'toy-to-affine' },
    'Each op has become a buffer and a nest of loops, and `toy.print` stays. Now open the steps ' +
      'of `affine-loop-fusion`: it joins two nests and refuses the third. Remove the `<6>` on ' +
      'line 5, and all three become one.',
  ],
  [
    'chapters/6-llvm.toy',
    '6. Lowering to LLVM',
    { stage: 'lower-affine' },
    'Put the cursor on the `+` and go on from `lower-affine`. Its loops are `scf.for`, then ' +
      'blocks and branches, then the `llvm` dialect. To change the tiles, open ' +
      '`affine-loop-tile` and its Options.',
  ],
  [
    'chapters/7-structs.toy',
    '7. A struct type',
    {},
    'Here `p` has the type `!toy.struct<...>`, which no pass lowers. Once the call is inlined, ' +
      'each access is to a constant. Go through the steps of the first `canonicalize` to see ' +
      'them fold.',
  ],
];

const DIALECTS: Entry[] = [
  [
    'tiny.mlir',
    'tiny: tensors through linalg',
    { stage: 'tiny-to-linalg', view: 'diff' },
    'The diff shows `tiny.matmul` and `tiny.add` become linalg. For the textbook way down, enter ' +
      'the pipeline `tiny-to-linalg,one-shot-bufferize,convert-linalg-to-loops`.',
  ],
  [
    'hello.mlir',
    'hello: a partial lowering',
    { stage: 'hello-to-affine', view: 'diff' },
    '`hello-to-affine` turns the constant into stores, and keeps `hello.print` for the last ' +
      'pass. The ops in quotes are in the generic form, which every op has. Hover over one.',
  ],
  [
    'integers.mlir',
    'Integers: a type of its own',
    { stage: 'convert-toy-to-arith', view: 'diff' },
    '`convert-toy-to-arith` turns `!toy.int<32>` into `i32` in operations, signatures and calls. ' +
      'Halfway through its steps, casts join the old type and the new. Which pass drops `%unused`?',
  ],
];

/** A model explains itself in the comment that it begins with. */
function models(): Entry[] {
  return Object.entries(EXAMPLE_TEXTS)
    .filter(([path]) => path.startsWith('models/'))
    .map(([path, text]) => {
      const comment = /^(?:(?:#|\/\/).*\n)*/.exec(text)?.[0] ?? '';
      const title = path.replace(/^models\/|\.\w+$/g, '');
      return [path, title, {}, comment.replace(/^(#|\/\/) ?/gm, '').trim()];
    });
}

export const EXAMPLES: Example[] = Object.entries({
  'First steps': FIRST_STEPS,
  'The MLIR tutorial': CHAPTERS,
  'Other dialects': DIALECTS,
  Models: models(),
}).flatMap(([group, entries]) =>
  entries.map(([path, title, outlook, note]) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const example = path.replace(/\.\w+$/, '');
    const work = workFrom({ ...outlook, name, example, text: EXAMPLE_TEXTS[path] });
    return { group, title, note, work };
  }),
);

export function findExample(id: string): Example | undefined {
  return EXAMPLES.find(({ work }) => work.example === id);
}
