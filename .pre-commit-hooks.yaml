# --no-deps leaves out the Korean analyzer, which lint never loads.
- id: hangyeol-lint
  name: check model replies
  description: Finds the JSON in each saved reply, and checks it.
  entry: hangyeol lint --print text
  language: python
  additional_dependencies: [--no-deps]
  files: (^|/)replies/|\.reply\.[^/]+$
  types: [text]
- id: hangyeol-lint-json
  name: check JSON files
  description: Checks that each file is JSON and nothing else.
  entry: hangyeol lint --whole --print text
  language: python
  additional_dependencies: [--no-deps]
  types: [json]
