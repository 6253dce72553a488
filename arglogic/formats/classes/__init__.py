"""A class's key and answers, the teacher's decisions, and the gradebook."""
