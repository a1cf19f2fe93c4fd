name: Publish

# The release commit starts this, not its tags: GitHub sends no event for a push of more than three tags.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    if: >-
      github.ref == 'refs/heads/main' &&
      (github.event_name == 'workflow_dispatch' || startsWith(github.event.head_commit.message, 'chore(release): publish'))
    uses: ./.github/workflows/ci.yml

  publish:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: npm
    concurrency: publish
    permissions:
      contents: read
      # npm trades this token for the right to publish, and signs the provenance with it.
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # Trusted publishing needs npm 11.5.1, which no older Node comes with.
          node-version: 24
          package-manager-cache: false
      - name: Install and build
        run: npm ci
      - name: Name this repository in each manifest, as trusted publishing requires
        run: |
          for dir in libs/* packages/*; do
            npm pkg set --workspace "$dir" repository.type=git "repository.directory=$dir" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done
      - name: Publish each version that the registry lacks
        run: npx nx release publish
