export const STARTER_FILE = 'ROADMAP.md';

export const STARTER_ROADMAP = `# Roadmap

One row for each unit of work. A status is \`idea\`, \`defined\`, \`planned\`, \`in-progress\` or \`done\`. Under "Depends on", list
the ids of the units that must merge first.

| ID  | Feature                                     | Status | Depends on |
| --- | ------------------------------------------- | ------ | ---------- |
| 01  | First feature — replace this with your work | idea   | —          |
`;
