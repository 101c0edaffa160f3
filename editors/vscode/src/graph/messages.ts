// What the extension and the graph's page say to each other.

export type ToPage =
  /** Without `dot`, the picture goes. With `isStale`, it is faded. */
  | { kind: 'draw'; caption: string; dot?: string; isStale?: boolean }
  /** The ids of the nodes that belong to the cursor. */
  | { kind: 'light'; ids: string[] };

export type FromPage =
  | { kind: 'ready' }
  | { kind: 'pick'; id: string }
  | { kind: 'key'; key: string }
  | { kind: 'save'; svg: string };
