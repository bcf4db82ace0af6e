"""Starting and driving other annotation tools, for side-by-side figures."""
