"""What the ops of the built-in dialects do. Each file is imported when its dialect is met."""
