/** Naming `/unit-lane` selects the lane dialect, which needs no other document to give an answer. */
export const STARTER_ROADMAP = `# Roadmap

One row for each unit of work. \`/unit-lane\` takes a unit through \`idea\`, \`defined\`, \`planned\`, \`in-progress\` and
\`done\`. Under "Depends on", list the numbers of the units that must merge first.

| NN  | Slug          | Status | Depends on | Summary                              |
| --- | ------------- | ------ | ---------- | ------------------------------------ |
| 01  | first-feature | idea   | —          | Replace this row with your own work  |
`;
