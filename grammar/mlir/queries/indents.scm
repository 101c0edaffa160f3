; For Helix.

[(braces) (brackets) (parentheses)] @indent

[")" "]" "}"] @outdent
