/** The content security policy. The pages state it themselves, since a host may set no headers. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "frame-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:", // CodeMirror's wavy underlines
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
