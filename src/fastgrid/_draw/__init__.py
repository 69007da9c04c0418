"""Pictures. Scenes become a story, an artist lays it out as shapes, and a format turns the shapes into a file."""
