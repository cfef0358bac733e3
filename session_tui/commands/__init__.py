"""The command language: one registry feeds the parser, completion, the menus and the docs."""
