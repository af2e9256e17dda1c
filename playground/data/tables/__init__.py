"""From a CSV file to examples: decoding, cells, layout, interpreting, table, examples."""
