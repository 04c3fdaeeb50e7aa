"""Everything that people see: commands, tables, charts, documents and the web page."""
