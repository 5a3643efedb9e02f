"""The language server behind `ttt lsp`."""
