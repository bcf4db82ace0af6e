"""The play loop: joining, picking a task, and answering it."""
