project_name: "Shop"
statuses: ["To Do", "In Progress", "Done"]
remote_operations: false
