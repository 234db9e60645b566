"""What nbgrader's hidden tests import. Instructors hold those, so it never moves."""
