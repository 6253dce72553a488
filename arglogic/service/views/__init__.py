"""What the page asks for: results with the words and the layout that it shows. A module for each of its views."""
