project_name: "UI"
statuses: ["To Do", "In Progress", "Done"]
