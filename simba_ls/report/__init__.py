"""Results as data, text, Markdown, SARIF and CI annotations."""
