"""The engine of the drills. Instructors' own drills import its `kit`."""
