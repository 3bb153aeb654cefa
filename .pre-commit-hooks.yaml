- id: zasady-validate
  name: zasady validate
  description: Check Zasady games, expansions and rule tests.
  entry: zasady validate
  language: python
  types: [yaml]
  # Hidden files and folders hold other tools' settings.
  exclude: (^|/)\.
  require_serial: true
