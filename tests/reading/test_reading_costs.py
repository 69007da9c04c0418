import re

import numpy as np
import pytest
from reading.forms import saved

from fastgrid import BoardError
from fastgrid._reading.maps.costs import read_costs

WHOLE = [[1, 2, 3], [4, 0, 6]]
REAL = [[1.5, 2, 30], [0.125, np.inf, 1e-6]]


@pytest.mark.parametrize(
    "content",
    [
        "1 2 3\n4 0 6\n",
        "123\n406\n",
        "2 3\n1 2 3\n4 0 6\n",
        '\ufeffSlope costs\r\n\r\n"1","2","3",\r\n"4","0","6",\r\n,,,\r\n',
        "west,middle,east\n1,2,3\n4,0,6\n",
        "1\t2\t3\r\n4\t0\t6\r\n".encode("utf-16"),
        "1,\t2,\t3\n4,\t0,\t6\n",
        "costs = [[1, 2, 3], [4, 0, 6]]",
        str(np.array(WHOLE)),
        saved(np.savetxt, WHOLE, header="some costs"),
        saved(np.save, np.array(WHOLE, np.int64)),
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_whole_costs_stay_whole(write, content):
    costs = read_costs(write("costs", content), (2, 3))
    assert (costs.tolist(), costs.dtype) == (WHOLE, np.int64)


@pytest.mark.parametrize(
    "content",
    [
        "1.5,2,30\n.125,inf,1e-6\n",
        "1,5;2;30\n0,125;Inf;1,00E-06\n",
        "1,5\t2\t30\n0,125\tinf\t0,000001\n",
        '"1,5",2,30\n"0,125",inf,"0,000001"\n',
        "[[1.5, 2, 30], [0.125, Infinity, 1e-06]]",
        repr(np.array(REAL)),
        saved(np.savetxt, REAL, delimiter=","),
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_decimals_and_infinity_read_as_floats(write, content):
    assert read_costs(write("costs", content), (2, 3)).tolist() == REAL


def test_a_map_of_one_column_takes_each_line_as_one_number(write):
    assert read_costs(write("costs", "12\n34\n"), (2, 1)).tolist() == [[12], [34]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n4 -5 6", "line 2, column 3: '-5' is negative"),
        ("1 nan 3\n4 5 6", "line 1, column 3: 'nan' is not a cost"),
        ("1 2 3\n4 1_0 6", "'1_0' is not a cost"),
        ("1,2,3\n4,,6", "line 2, column 3: this cell is empty"),
        ("1;2;3\n4;1,234;6", "line 2, column 3: '1,234' could be 1234 or 1.234"),
        ('1,2,3\n4,"1,234",6', "line 2, column 3: '1,234' could be 1234 or 1.234"),
        ("1,5;2;3\n4;1.200;6", "line 2, column 3: '1.200' has a point, but other numbers have a decimal comma"),
        ("1 2 3\n4 5 6 7", "this row has 4 numbers"),
        ("0,1,2\n1,2,3\n4,5,6", "the costs are 3x3, but the map is 2x3; remove any row or column of labels"),
        ("PK\x03\x04", "zip archive"),
    ],
)
def test_bad_costs_name_the_file_and_the_cause(write, text, cause):
    with pytest.raises(BoardError, match=rf"costs\.csv.*{re.escape(cause)}"):
        read_costs(write("costs.csv", text), (2, 3))
