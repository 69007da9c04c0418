"""Any piece on any map: `Grid`, `MovingGrid`, their routes, and the checks of what they are given."""
