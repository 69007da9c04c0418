# What type checkers see of the names that __init__.py loads on first use.

from fastgrid import pieces as pieces
from fastgrid import reference as reference
from fastgrid._answers import log_moves as log_moves
from fastgrid._answers import maze_escape as maze_escape
from fastgrid._answers import robot_moves as robot_moves
from fastgrid._answers import shark_score as shark_score
from fastgrid._base.errors import BoardError as BoardError
from fastgrid._core.base.call import VECTOR_BITS as VECTOR_BITS
from fastgrid._draw.heat_map import heat_map as heat_map
from fastgrid._generate import generate as generate
from fastgrid._generate import generate_solved as generate_solved
from fastgrid._grids.field import Field as Field
from fastgrid._grids.grid import Grid as Grid
from fastgrid._grids.moving import MovingGrid as MovingGrid
from fastgrid._grids.route import Route as Route
from fastgrid._grids.stacks import field_many as field_many
from fastgrid._reading.maps.costs import read_costs as read_costs
from fastgrid._reading.maps.map_file import Map as Map
from fastgrid._reading.maps.map_file import read_map as read_map
from fastgrid._reading.maps.scenarios import Scenario as Scenario
from fastgrid._reading.maps.scenarios import read_scenario as read_scenario
from fastgrid._solving.batch import batch as batch
from fastgrid._solving.check import Verdict as Verdict
from fastgrid._solving.check import check as check
from fastgrid._solving.play import Position as Position
from fastgrid._solving.play import play as play
from fastgrid._solving.solve import Solution as Solution
from fastgrid._solving.solve import solve as solve
from fastgrid._stress.counterexample import Counterexample as Counterexample
from fastgrid._stress.search import stress as stress
from fastgrid.pieces import Move as Move
from fastgrid.pieces import Piece as Piece

__version__: str
