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
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: npm
    concurrency: publish
    permissions:
      contents: read
      # Provenance is signed with this token.
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Install and build
        run: npm ci
      - name: Name this repository in each manifest, as provenance requires
        run: |
          for dir in libs/* packages/*; do
            npm pkg set --workspace "$dir" repository.type=git "repository.directory=$dir" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done
      - name: Publish each version that the registry lacks
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: 'true'
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npx nx release publish
