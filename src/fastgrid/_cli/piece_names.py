"""The built-in pieces, as they are written on the command line."""

import argparse
import re

from fastgrid import pieces
from fastgrid._cli.arguments import size

PIECE_NAMES = "point, king, octile, robot, log, log:LENGTH, rectangle:HxW or cart:LxW[:HEADINGS]"

_PLAIN = {"point": pieces.POINT, "king": pieces.KING, "octile": pieces.OCTILE, "robot": pieces.ROBOT}
_CART = re.compile(r"(\d*\.?\d+)x(\d*\.?\d+)(?::(\d{1,18}))?")


def piece(text: str) -> pieces.Piece:
    name, _, measure = text.lower().partition(":")
    try:
        if name in _PLAIN and not measure:
            return _PLAIN[name]
        if name == "log" and (measure.isdecimal() or not measure):
            return pieces.log(int(measure or 3))
        if name == "rectangle" and measure:
            return pieces.rectangle(*size(measure))
        if name == "cart" and (cart := _CART.fullmatch(measure)):
            return pieces.cart(float(cart[1]), float(cart[2]), headings=int(cart[3] or 8))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    raise argparse.ArgumentTypeError(f"{text!r} is not a piece; use {PIECE_NAMES}")
