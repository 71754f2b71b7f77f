- id: simba-check
  name: simba check
  description: Compare the changed documents with the whole project for repeats and conflicts
  entry: simba check --changed
  language: python
  files: '(?i)\.(md|markdown|mdx|qmd|rmd|txt|text|rst|rest|tex|ltx|html|htm|xhtml|pdf|docx)$'
  require_serial: true
