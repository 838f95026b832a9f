- id: urlrift
  name: urlrift
  description: Find the links that are broken, or that URL parsers read differently.
  language: golang
  entry: urlrift report --format concise
  args: [--fail-on=problem]
  files: '(?i)\.(md|markdown|mdx|html?|xhtml|css)$'
  require_serial: true
