"""Mazes as people draw them: `wall_symbols`, and the messages for a map that is read without it."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading.forms import saved

from fastgrid import BoardError, maze_escape, read_map
from fastgrid._reading.maps.wall_symbols import read_with_wall_symbols

ROOM = "#####/#...#/###.#"
PLAIN = "%%%%%\n%P G%\n%%% %\n"


def drawn(walls):
    return "/".join("".join(row) for row in np.where(walls, "#", "."))


def listed(gap, quote=""):
    return "".join(gap.join(quote + cell + quote for cell in row) + "\n" for row in PLAIN.replace(" ", "_").split())


ROOMS = {
    "plain": (PLAIN, "%"),
    "windows": (PLAIN.replace("\n", "\r\n").encode("utf-16"), "%"),
    "dots and spaces": ("%%%%%\n%. o%\n%%%.%\n", "%"),
    "several walls": ("+---+\n|S E|\n+-+ |\n", "+-|"),
    "usual walls as floor": ("XXXXX\nX#@TX\nXXX1X\n", "X"),
    "case matters": ("xxxxx\nxX Xx\nxxx x\n", "x"),
    "blocks": (PLAIN.replace("%", "█"), "█"),
    "emoji": ("⬛\ufe0f⬛⬛⬛⬛\n⬛🐭⬜🧀⬛\n⬛⬛⬛⬜⬛\n", "⬛\ufe0f"),
    "tildes": (PLAIN.replace("%", "~"), "~"),
    "brackets": ("[][][\n[a b]\n[][ ]\n", "[]"),
    "commas as floor": ("#####\n#,,,#\n###,#\n", "#"),
    "digits": ("11111\n12031\n11101\n", "1"),
    "digits and spaces": ("11111\n12 21\n111 1\n", "1"),
    "title": ("The first maze\n\n" + PLAIN, "%"),
    "heading": ("# The first maze\n" + PLAIN.replace("%", "#"), "#"),
    "size line": ("Level 12\n3 5\n" + PLAIN, "%"),
    "level number": ("; 12\n\n" + PLAIN + "; by me\n", "%"),
    "fence": ("```\n" + PLAIN + "```\n", "%"),
    "indented": ("  %%%%%\n  %P.G%  \n  %%%.%\n", "%"),
    "csv": (listed(","), "%"),
    "quoted csv": (listed(";", '"') + ";;;;\n", "%"),
    "tabs": (listed("\t"), "%"),
    "spaced": (listed(" "), "%"),
    "labels": (",0,1,2,3,4\n0,1,1,1,1,1\n1,1,2,0,3,1\n2,1,1,1,0,1\n", "1"),
    "exponents": ("1E+00,1,1,1,1\n1,2,0,3,1\n1,1,1,0,1\n", "1"),
    "savetxt": (saved(np.savetxt, [[1] * 5, [1, 2, 0, 3, 1], [1, 1, 1, 0, 1]]), "1"),
    "rows in json": ('{"maze": ["%%%%%",\n "%P G%",\n "%%% %"]}', "%"),
    "cells in python": ("maze = " + str([list(row) for row in PLAIN.splitlines()]), "%"),
    "numbers in python": ("maze = [\n [1, 1, 1, 1, 1],\n [1, 2, 0, 3, 1],\n [1, 1, 1, 0, 1],\n]", "1"),
    "moving ai": ("type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@WxT@\n@@@.@\n", "@"),
    "rows in npy": (saved(np.save, np.array(PLAIN.splitlines())), "%"),
    "cells in npy": (saved(np.save, np.array([list(row) for row in PLAIN.splitlines()])), "%"),
}


@pytest.mark.parametrize("name", ROOMS)
def test_the_named_symbols_are_walls_and_all_others_floor(write, name):
    content, symbols = ROOMS[name]
    assert drawn(read_map(write("maze", content), wall_symbols=symbols).walls) == ROOM


@pytest.mark.parametrize(
    ("text", "symbols", "walls"),
    [
        ("Sbcd\nacfe\nbdgE\n", "cg", "..#./.#../..#."),
        ("  ###\n###.#\n#@$ #\n####\n", "#", "..###/###.#/#...#/####."),
        ("  S\n## ##\n", "#", "...../##.##"),
        ("~~~~\n~##~\n", "#", "..../.##."),
        ("S.T.\n###.\n", "#", "..../###."),
        ("S.T.\n###.\n", "#T", "..#./###."),
        ("\xa0abc\n   d\nef\n", " ", "#.../###./..##"),
        ("A..\n..B\n", "#", ".../..."),
    ],
)
def test_a_row_need_not_start_with_a_wall(write, text, symbols, walls):
    assert drawn(read_map(write("maze", text), wall_symbols=symbols).walls) == walls


@given(st.integers(1, 6), st.data())
def test_any_walled_drawing_is_read_cell_for_cell(width, data):
    inside = st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=width, max_size=width)
    rows = ["%" * (width + 2), *(f"%{row}%" for row in data.draw(st.lists(inside, max_size=4))), "%" * (width + 2)]
    assert read_with_wall_symbols("\n".join(rows), "%") == [re.sub("[^%]", ".", row).replace("%", "#") for row in rows]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Maze1\n" + PLAIN, "line 1, column 1: 'Maze1' could be a title or the first row"),
        (PLAIN + "Author: nobody\n", "line 4, column 1: there is text after the board"),
        (PLAIN + "1 1\n", "line 4"),
        ("4 5\n" + PLAIN, "the size line says 4 rows, but 3 follow"),
        (PLAIN + "\n" + PLAIN, "line 4, column 1: this empty line"),
        ("%%%\n%.\n%%%\n", "line 2, column 3: this row has 2 cells"),
        ("Sbc\nac%e\nbdgE\n", "this row has 4 cells"),
        ("%%%%%\n%\t%\n%%%%%\n", "line 2, column 2: '\\t' is not a map cell"),
        (b"%%%\n%\xb7%\n%%%\n", "save the file as UTF-8"),
        ("%,%,%\n%,10,%\n", "line 2, column 3: '10' is not one character"),
        ("% % %\n% . \n% . %\n", "this row has 2 cells"),
        ("", "empty"),
        ("ncols 1\nnrows 1\n0\n", "wall_symbols is for a map that is drawn in text"),
        (saved(np.save, np.zeros((2, 2))), "wall_symbols is for a map that is drawn in text"),
    ],
)
def test_what_could_be_misread_with_wall_symbols_is_refused(write, content, cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        read_map(write("maze", content), wall_symbols="%")


def test_wall_symbols_are_a_string_of_some_characters(write):
    with pytest.raises(TypeError, match="a string of characters"):
        read_map(write("maze", PLAIN), wall_symbols=["%"])
    with pytest.raises(ValueError, match="is empty"):
        read_map(write("maze", PLAIN), wall_symbols="")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN, "line 1, column 1: '%' is not a map cell"),
        ("+--+\n|  |\n+--+\n", "line 1, column 1: '+' is not a map cell"),
        ("a b\n# #\n", "line 1, column 1: 'a' is not a map cell"),
        ("#####\n#key#\n#####\n", "line 2, column 2: 'k' is not a map cell"),
        ("#####\n#@  #\n#####\n", "line 2, column 2: a lone '@' could be a wall or a player"),
        ("T.#\n..T\n", "line 1, column 1: a lone 'T'"),
        ("S..\n..t\n", "line 2, column 3: a lone 'T'"),
        ("#,.,.\n.,@,#\n", "line 2, column 3: a lone '@'"),
        ("#####\n# # #\n#...#\n", "line 2, column 2: this map mixes dots and spaces"),
        ("  ###\n###.#\n#   #\n#####\n", "line 3, column 2: this map mixes dots and spaces"),
        ("..;..\n.#...\n", "line 1, column 3: ';' is not a map cell"),
        (".#.\n.,..\n", "line 2, column 2: ',' is not a map cell"),
        ("01000\n000,0\n00000\n", "line 2, column 4: ',' is not a map cell"),
        ("#####\n#  ,#\n#####\n", "line 2, column 4: ',' is not a map cell"),
        ("Heights\n" + "Sbcd\nacfe\n" * 60, "line 2, column 2: 'b' is not a map cell"),
    ],
)
def test_a_map_that_needs_wall_symbols_says_so_at_the_cause(write, text, cause):
    with pytest.raises(BoardError, match=f"{re.escape(cause)}.*wall_symbols"):
        read_map(write("maze", text))


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("TT.\n#.T\n", "##./#.#"),
        ("@.#\n@..\n", "#.#/#.."),
        (".@.\n..T\n", ".#./..#"),
        ("; 1\n\n###\n#.#\n;end\n", "###/#.#"),
    ],
)
def test_trees_in_a_clump_or_with_no_other_walls_are_walls(write, text, walls):
    assert drawn(read_map(write("maze", text)).walls) == walls


def test_a_stray_comma_is_found_on_a_puzzle_board_too():
    with pytest.raises(BoardError, match="line 2, column 4: ',' is not a maze cell"):
        maze_escape(".#...\n...,.\n.....")


@pytest.mark.parametrize("wall", ["100", "10", "255"])
def test_a_wall_of_several_digits_is_not_cut_into_cells(write, wall):
    with pytest.raises(BoardError, match=f"'{wall}' is not one character"):
        read_map(write("maze", f"0 {wall} 0\n0 {wall} 0\n0 0 0\n"), wall_symbols=wall)


def test_a_start_and_goal_above_the_map_are_not_blamed_on_its_symbols(write):
    with pytest.raises(BoardError, match=r"line 2, .* one size line above the map$"):
        read_map(write("maze", "3 5\n2 2\n2 4\n" + PLAIN), wall_symbols="%")
