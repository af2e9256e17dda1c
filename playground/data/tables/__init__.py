"""From a file to examples: reading, cells, layout, interpreting, table, examples."""
