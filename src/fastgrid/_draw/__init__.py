"""Pictures. Scenes become a timeline, an artist lays it out as shapes, and a format turns the shapes into a file."""
