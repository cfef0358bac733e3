"""The command language: one registry feeds the parser, completion, the palette and the docs."""
