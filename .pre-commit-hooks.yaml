- id: ttt-check
  name: ttt check
  description: Runs tttlang scripts, and fails on an error or a false EXPECT.
  entry: ttt check
  args: [--]
  language: python
  files: (?i)\.ttt$
  require_serial: true
- id: ttt-fmt
  name: ttt fmt
  description: Rewrites tttlang scripts in the one canonical layout.
  entry: ttt fmt
  args: [--]
  language: python
  files: (?i)\.ttt$
  require_serial: true
